package hpcplay.host.file;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of chattr's flags a file is to have, and which not. Each is a letter. */
public record FlagRule(String set, String cleared) {
    /** Those that a user may set. Only the file system decides on {@code e}, so it goes only if it is named. */
    public static final String LETTERS = "aAcCdDFijmPsStTux";

    private static final Pattern FORM = Pattern.compile("([-+=]?)([e" + LETTERS + "]*)");

    /** Without {@code +} or {@code -}, the file is to have no other flags. No letters ask for nothing. */
    public static Optional<FlagRule> parse(String text) {
        Matcher rule = FORM.matcher(text);
        if (!rule.matches()) return Optional.empty();
        String letters = rule.group(2);
        if (rule.group(1).equals("-")) return Optional.of(new FlagRule("", letters));
        boolean adds = rule.group(1).equals("+") || letters.isEmpty();
        return Optional.of(new FlagRule(letters, adds ? "" : without(LETTERS, letters)));
    }

    /** The part of this rule that a file with these flags does not meet. */
    FlagRule unmetBy(String flags) {
        return new FlagRule(without(set, flags), without(cleared, without(cleared, flags)));
    }

    String applyTo(String flags) {
        return without(flags, set + cleared) + set;
    }

    FlagRule inverse() {
        return new FlagRule(cleared, set);
    }

    public boolean isEmpty() {
        return set.isEmpty() && cleared.isEmpty();
    }

    static String without(String letters, String unwanted) {
        return letters.chars()
                .filter(letter -> unwanted.indexOf(letter) < 0)
                .mapToObj(Character::toString)
                .collect(joining());
    }
}
