package hpcplay.module.settings;

import hpcplay.module.file.Lines;
import java.util.Optional;

/** A file of NAME=value lines, as those in /etc/sysconfig are. */
record Assignments(String text) {
    Optional<String> get(String name) {
        return text.lines()
                .filter(line -> line.startsWith(name + "="))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    /** Sets every line of that name, or else adds one. */
    Assignments with(String name, String value) {
        if (get(name).equals(Optional.of(value))) return this;
        Lines lines = new Lines(text);
        for (int index = 0; index < lines.size(); index++) {
            if (lines.get(index).startsWith(name + "=")) lines.set(index, name + "=" + value);
        }
        if (get(name).isEmpty()) lines.insert(lines.size(), name + "=" + value + "\n");
        return new Assignments(lines.text());
    }
}
