package hpcplay.module.command;

import hpcplay.transport.Shell;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a leading {@code ~} and {@code $NAME} on the host. A variable that is not set stays as it is written. */
final class Expansion {
    private static final Pattern REFERENCE = Pattern.compile(
            "^~(?<user>[A-Za-z_][\\w.-]*)?(?=/|\\z)|\\$(?<bare>[A-Za-z_]\\w*)|\\$\\{(?<braced>[A-Za-z_]\\w*)}");

    private Expansion() {}

    /** One shell word. */
    static Shell of(String text) {
        Matcher reference = REFERENCE.matcher(text);
        Shell word = Shell.script("");
        int done = 0;
        while (reference.find()) {
            word = Shell.script("{}{}{}", word, text.substring(done, reference.start()), value(reference));
            done = reference.end();
        }
        return Shell.script("{}{}", word, text.substring(done));
    }

    private static Shell value(Matcher reference) {
        if (reference.group().startsWith("~")) {
            String user = reference.group("user");
            Shell tilde = user == null ? Shell.script("~") : Shell.script("~{}", user);
            return Shell.script("\"$(printf %s {})\"", tilde);
        }
        String name = reference.group(reference.group("bare") == null ? "braced" : "bare");
        // printenv, because the shell has variables such as PPID that the environment lacks.
        return Shell.script("\"$(printenv {} || printf %s {})\"", name, reference.group());
    }
}
