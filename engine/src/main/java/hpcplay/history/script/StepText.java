package hpcplay.history.script;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** Writes one step's script with its environment, account and input, as one shell command. */
record StepText(RunRecord record, RunStep step) {
    private static final int BASE64_LINE = 76;

    /** The command, and the here-document that must follow the line that it ends on. */
    record Text(Shell command, String document) {}

    boolean asRoot() {
        return record.place(step).identity().user().equals("root");
    }

    Text text() {
        Shell subshell = Shell.script("(\n{}\n)", indented(Shell.lines(lines())));
        if (step.input().isEmpty()) return new Text(Shell.script("{} </dev/null", subshell), "");
        RunStep.Data input = step.input().get();
        if (input.supplied().isPresent()) return new Text(Shell.script("{} <{}", subshell, supplied(input)), "");
        byte[] bytes = record.blobs().bytes(input.checksum().orElseThrow());
        String text = LosslessText.decode(bytes);
        if (text.endsWith("\n") && text.chars().allMatch(c -> c == '\n' || c == '\t' || (c >= ' ' && c <= '~'))) {
            String mark = mark(text);
            return new Text(
                    Shell.script("{} <<{}", subshell, Shell.stored("'" + mark + "'", List.of())), text + mark + "\n");
        }
        if (text.codePoints()
                .noneMatch(c -> (Character.isISOControl(c) && c != '\n' && c != '\t')
                        || Character.getType(c) == Character.SURROGATE)) {
            return new Text(Shell.script("printf %s {} | {}", text, subshell), "");
        }
        String encoded = Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(bytes);
        return new Text(Shell.script("printf %s {} | base64 -d | {}", encoded, subshell), "");
    }

    /** The functions that another account's shell must be given. */
    List<String> foreignRoutines() {
        return asRoot()
                ? List.of()
                : step.script()
                        .map(script -> record.blobs().shell(script).routines())
                        .orElse(List.of());
    }

    private List<Shell> lines() {
        List<Shell> lines = new ArrayList<>();
        step.environment()
                .forEach((name, data) -> lines.add(
                        data.supplied().isPresent()
                                ? Shell.of(
                                        "export_supplied", name, data.supplied().get())
                                : Shell.of(
                                        "export",
                                        name + "="
                                                + record.blobs()
                                                        .text(data.checksum().orElseThrow()))));
        String user = record.place(step).identity().user();
        if (step.secretScript().isPresent()) {
            lines.add(Shell.script(
                    "as_user {} \"$(cat {})\"",
                    user,
                    supplied(step.secretScript().get())));
        } else {
            Shell script = record.blobs().shell(step.script().orElseThrow());
            lines.add(asRoot() ? script : Shell.of("as_user", user, script.body()));
        }
        return lines;
    }

    private static Shell supplied(RunStep.Data data) {
        return Shell.script("\"$supplied\"/{}", data.supplied().orElseThrow());
    }

    private static String mark(String text) {
        String mark = "END_OF_FILE";
        for (int number = 2; text.toUpperCase(Locale.ROOT).contains(mark); number++) mark = "END_OF_FILE_" + number;
        return mark;
    }

    /** Indents each line that does not start inside quotes, where the spaces would be data. */
    static Shell indented(Shell shell) {
        String script = shell.body();
        StringBuilder indented = new StringBuilder("  ");
        char open = 0;
        boolean escaped = false;
        char previous = '\n';
        for (int i = 0; i < script.length(); i++) {
            char c = script.charAt(i);
            indented.append(c);
            if (escaped) escaped = false;
            else if (c == '\n' && (open == 0 || open == '#')) {
                open = 0;
                indented.append("  ");
            } else if (c == '\\' && (open == 0 || open == '"')) escaped = true;
            else if (open == 0 && (c == '\'' || c == '"' || (c == '#' && Character.isWhitespace(previous)))) open = c;
            else if (c == open && c != '#') open = 0;
            previous = c;
        }
        return Shell.stored(indented.toString(), shell.routines());
    }
}
