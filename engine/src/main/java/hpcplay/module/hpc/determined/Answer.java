package hpcplay.module.hpc.determined;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * What one command of a probe printed.
 *
 * @param status empty if it never ran or did not end, in which case the text says why
 */
record Answer(String text, OptionalInt status) {
    private static final int NOT_FOUND = 127;

    static Answer none(String reason) {
        return new Answer(reason, OptionalInt.empty());
    }

    boolean ended() {
        return status.isPresent();
    }

    boolean exited(int wanted) {
        return status.equals(OptionalInt.of(wanted));
    }

    boolean ok() {
        return exited(0);
    }

    boolean notInstalled() {
        return exited(NOT_FOUND) && !text.contains("shared librar");
    }

    List<String> lines() {
        return text.lines().toList();
    }

    /** The first group of the first match. {@code ^} and {@code $} match at each line. */
    Optional<String> find(String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    /** Why it is of no use, in one line. */
    String complaint() {
        if (notInstalled()) {
            return find("(?:command|execute|env:) '?([^':\\s]+)").orElse("the command") + " is not installed";
        }
        List<String> lines = lines();
        return lines.isEmpty()
                ? "exit status " + status.orElse(0)
                : lines.get(0).strip();
    }
}
