package hpcplay.history.script;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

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
                : Stream.concat(step.script().stream(), step.done().stream())
                        .flatMap(script -> record.blobs().shell(script).routines().stream())
                        .toList();
    }

    /** The test for a command's effect. Root may see another state than the step's account, or none, as on NFS. */
    Optional<Shell> doneTest() {
        return step.done()
                .map(test -> record.blobs().shell(test))
                .map(test -> asRoot()
                        ? test
                        : Shell.script(
                                "as_user {} {} </dev/null",
                                record.place(step).identity().user(),
                                test.body()));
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
        // The quotes, brackets and comment that are open. Within "$(...)", quoting starts anew.
        Deque<Character> opened = new ArrayDeque<>(List.of(' '));
        boolean escaped = false;
        char previous = '\n';
        for (int i = 0; i < script.length(); i++) {
            char c = script.charAt(i);
            indented.append(c);
            char open = opened.element();
            boolean code = open == ' ' || open == '(';
            boolean literal = escaped;
            if (escaped) escaped = false;
            else if (c == '\n' && (code || open == '#')) {
                if (open == '#') opened.pop();
                indented.append("  ");
            } else if (c == '\\' && (code || open == '"')) escaped = true;
            else if (c == '(' && (open == '(' || (open == '"' && previous == '$'))) opened.push(c);
            else if (code && (c == '\'' || c == '"' || (c == '#' && Character.isWhitespace(previous)))) opened.push(c);
            else if (open == '(' ? c == ')' : c == open && (c == '\'' || c == '"')) opened.pop();
            previous = literal ? '\\' : c;
        }
        return Shell.stored(indented.toString(), shell.routines());
    }
}
