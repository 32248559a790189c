package hpcplay.module.hpc.determined;

import java.util.Locale;

/** The verdict on one requirement. Its texts may come from a host, so they are made one short, inert line. */
record Finding(Requirement requirement, String found, Status status, String fix) {
    private static final int LONGEST = 300;

    /** From best to worst. */
    enum Status {
        PASS,
        WARN,
        FAIL;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    Finding {
        found = inert(found);
        fix = inert(fix);
    }

    static String inert(String text) {
        String line = text.replaceAll("\\e\\[[0-9;?]*[@-~]", "")
                .replaceAll("\\s+", " ")
                .replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")
                .strip();
        return line.codePointCount(0, line.length()) <= LONGEST
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST)) + "...";
    }
}
