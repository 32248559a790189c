package hpcplay.host.file;

import hpcplay.transport.Shell;
import java.util.List;

/** A program, with its arguments, that must accept a new file. Each {@code %s} stands for the file. */
public record Validator(List<String> words) {
    public static final String FILE = "%s";

    /** The file is given as one shell word. */
    public Shell command(Shell file) {
        // env runs a program, never one of the shell's own commands or functions.
        return Shell.of("env").args(words.stream().map(word -> fill(word, file)).toList());
    }

    private static Shell fill(String word, Shell file) {
        int at = word.indexOf(FILE);
        if (at < 0) return Shell.script("{}", word.replace("%%", "%"));
        if (at > 0) return Shell.script("{}{}", fill(word.substring(0, at), file), fill(word.substring(at), file));
        return word.equals(FILE) ? file : Shell.script("{}{}", file, fill(word.substring(FILE.length()), file));
    }
}
