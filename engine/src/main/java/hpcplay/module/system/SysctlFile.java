package hpcplay.module.system;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The text of a file in the format of sysctl.conf. */
record SysctlFile(String text) {
    /** Leaves the name one line with the value, in the place of its first, or none if there is no value. */
    SysctlFile with(String name, Optional<String> value) {
        List<String> lines = new ArrayList<>();
        Optional<String> owed = value;
        for (String line : text.lines().toList()) {
            String[] setting = line.split("=", 2);
            if (setting.length < 2 || !setting[0].strip().equals(name)) {
                lines.add(line);
            } else if (owed.isPresent()) {
                boolean right = KernelSetting.spaced(setting[1]).equals(KernelSetting.spaced(owed.get()));
                lines.add(right ? line : name + "=" + owed.get());
                owed = Optional.empty();
            }
        }
        owed.ifPresent(wanted -> lines.add(name + "=" + wanted));
        return lines.equals(text.lines().toList())
                ? this
                : new SysctlFile(lines.stream().map(line -> line + "\n").collect(joining()));
    }
}
