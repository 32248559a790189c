package hpcplay.host.file;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A mode as a task asks for it: octal, or symbolic and so relative to the present mode. */
public final class ModeRule {
    private static final Pattern OCTAL = Pattern.compile("(?:0o)?0*([0-7]{1,4})");
    private static final Pattern CLAUSE = Pattern.compile("([ugoa]*)((?:[-+=][rwxXstugo]*+)++)");
    private static final Pattern ACTION = Pattern.compile("([-+=])([^-+=]*)");

    private final String text;

    private ModeRule(String text) {
        this.text = text;
    }

    /** A mode as a task gives it. */
    public static Optional<ModeRule> of(Value value) {
        return value instanceof Value.Int
                ? Values.asLong(value).flatMap(ModeRule::ofNumber)
                : parse(PythonText.str(value));
    }

    public static ModeRule exactly(Mode mode) {
        return new ModeRule(mode.toString());
    }

    public static Optional<ModeRule> parse(String text) {
        boolean valid = OCTAL.matcher(text).matches()
                || Pattern.compile(",").splitAsStream(text + ",u+").allMatch(CLAUSE.asMatchPredicate());
        return valid ? Optional.of(new ModeRule(text)) : Optional.empty();
    }

    /**
     * YAML gives {@code 0644} and {@code 420} as the same number, so both are taken. {@code 644} is not: its digits
     * look octal, and the bits that it really has make no sense.
     */
    public static Optional<ModeRule> ofNumber(long number) {
        if (number < 0 || number > Mode.ALL) return Optional.empty();
        boolean mistaken = Long.toString(number).matches("[0-7]{3,4}") && !sensible((int) number);
        return mistaken ? Optional.empty() : Optional.of(exactly(new Mode((int) number)));
    }

    private static boolean sensible(int bits) {
        int owner = (bits >> 6) & 7;
        int group = (bits >> 3) & 7;
        int others = bits & 7;
        boolean ownerReads = (owner & 4) != 0;
        boolean ownerHasMost = ((group | others) & ~owner) == 0;
        boolean someoneOnlyWrites = group == 2 || others == 2;
        return ownerReads && ownerHasMost && !someoneOnlyWrites;
    }

    public Mode applyTo(Mode present, boolean directory, int umask) {
        Matcher octal = OCTAL.matcher(text);
        if (octal.matches()) return new Mode(Integer.parseInt(octal.group(1), 8));
        int bits = present.bits();
        for (Matcher clause = CLAUSE.matcher(text); clause.find(); ) {
            int reach = reach(clause.group(1));
            int allowed = clause.group(1).isEmpty() ? reach & ~umask : reach;
            for (Matcher action = ACTION.matcher(clause.group(2)); action.find(); ) {
                int named = permissions(action.group(2), bits, directory) & allowed;
                bits = switch (action.group(1)) {
                    case "+" -> bits | named;
                    case "-" -> bits & ~named;
                    default -> (bits & ~reach) | named;
                };
            }
        }
        return new Mode(bits);
    }

    /** As chmod takes it. */
    @Override
    public String toString() {
        return text.replaceFirst("^0o", "");
    }

    private static int reach(String who) {
        if (who.isEmpty() || who.contains("a")) return Mode.ALL;
        return (who.contains("u") ? Mode.SET_USER | 0700 : 0)
                | (who.contains("g") ? Mode.SET_GROUP | 0070 : 0)
                | (who.contains("o") ? Mode.STICKY | 0007 : 0);
    }

    private static int permissions(String letters, int present, boolean directory) {
        return letters.chars()
                .map(letter -> switch (letter) {
                    case 'r' -> 0444;
                    case 'w' -> 0222;
                    case 'x' -> Mode.EXECUTE;
                    case 'X' -> directory || (present & Mode.EXECUTE) != 0 ? Mode.EXECUTE : 0;
                    case 's' -> Mode.SET_USER | Mode.SET_GROUP;
                    case 't' -> Mode.STICKY;
                    default -> ((present >> (3 * "ogu".indexOf(letter))) & 7) * 0111;
                })
                .reduce(0, (some, more) -> some | more);
    }
}
