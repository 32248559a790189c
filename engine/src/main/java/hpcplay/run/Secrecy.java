package hpcplay.run;

import hpcplay.host.Change;
import hpcplay.host.Difference;
import hpcplay.host.WriteFile;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps what a task was given in secret out of what it reports. */
final class Secrecy {
    static final List<Difference> HIDDEN_CHANGES = List.of(new Difference.Note("no_log", "the changes are not shown"));

    /** These steer the run, and tell nothing of a secret. */
    private static final Set<String> OPEN_FIELDS = Set.of(
            "changed", "failed", "skipped", "unreachable", "rc", "attempts", "ansible_job_id", "started", "finished");

    private static final Set<String> DERIVED_FIELDS =
            Set.of("stdout", "stderr", "stdout_lines", "stderr_lines", "cmd", "checksum", "md5sum");
    /** Masking shorter pieces would shred a message, and hide nothing. */
    private static final int SHORTEST_PIECE = 3;

    private Secrecy() {}

    /** Marks what the module computed from these arguments, and masks their secrets wherever it quotes them. */
    static Execution given(List<Value> arguments, Execution execution) {
        if (arguments.stream().noneMatch(Values::containsSecret)) return execution;
        List<String> pieces = pieces(arguments);
        return execution.with(
                execution.result().map((name, value) -> guard(name, value, pieces), directive -> directive));
    }

    static List<Difference> mask(List<Difference> differences, List<Value> arguments) {
        if (arguments.isEmpty()) return differences;
        List<String> pieces = pieces(arguments);
        return differences.stream().map(difference -> mask(difference, pieces)).toList();
    }

    static List<Difference> withoutLines(List<Difference> differences) {
        return differences.stream()
                .map(difference -> difference instanceof Difference.Lines
                        ? new Difference.Note(difference.subject(), "content changes")
                        : difference)
                .toList();
    }

    /** Whether a secret among the arguments has become part of the change's script. Our own functions do not count. */
    static boolean isQuotedIn(Change change, List<Value> arguments) {
        if (arguments.isEmpty()) return false;
        String script = (change instanceof WriteFile write ? write.scriptForAnySize() : change.script())
                .body()
                .replace("'\\''", "'");
        return pieces(arguments).stream().anyMatch(script::contains);
    }

    /** The lines of the secrets, longest first. */
    private static List<String> pieces(List<Value> arguments) {
        List<String> pieces = new ArrayList<>();
        arguments.forEach(argument -> collect(argument, false, pieces));
        pieces.sort(Comparator.comparingInt(String::length).reversed());
        return pieces;
    }

    /** {@code no_log}: everything that the task reports or sets is secret. */
    static Execution hidden(Execution execution) {
        Result result = execution
                .result()
                .map((name, value) -> OPEN_FIELDS.contains(name) ? value : Values.secret(value), Secrecy::hide)
                .with("censored", "no_log hides this task's output");
        return new Execution(
                result,
                execution.differences(),
                execution.delegate(),
                secret(execution.bindings()),
                Values.secret(execution.label()));
    }

    private static Directive hide(Directive directive) {
        if (directive instanceof Directive.SetVariables set) return new Directive.SetVariables(secret(set.variables()));
        if (directive instanceof Directive.IncludeVariables read)
            return new Directive.IncludeVariables(secret(read.variables()));
        if (directive instanceof Directive.Packages) return new Directive.Packages(Map.of());
        if (directive instanceof Directive.Print) return new Directive.Print(Value.Secret.MASK);
        return directive instanceof Directive.Warn ? new Directive.Warn("no_log hides a task's warning") : directive;
    }

    private static Map<String, Value> secret(Map<String, Value> variables) {
        Map<String, Value> marked = new LinkedHashMap<>(variables);
        marked.replaceAll((name, value) -> Values.secret(value));
        return marked;
    }

    private static void collect(Value value, boolean inSecret, List<String> pieces) {
        if (value instanceof Value.Secret secret) {
            collect(secret.revealed(), true, pieces);
        } else if (value instanceof Value.Seq list) {
            list.items().forEach(item -> collect(item, inSecret, pieces));
        } else if (value instanceof Value.Dict dict) {
            dict.entries().values().forEach(item -> collect(item, inSecret, pieces));
        } else if (inSecret) {
            PythonText.str(value)
                    .lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= SHORTEST_PIECE)
                    .forEach(pieces::add);
        }
    }

    private static Value guard(String field, Value value, List<String> pieces) {
        if (DERIVED_FIELDS.contains(field)) return Values.secret(value);
        if (field.equals("msg") && value instanceof Value.Text text) return Value.of(mask(text.value(), pieces));
        return mark(value, pieces);
    }

    private static Value mark(Value value, List<String> pieces) {
        if (value instanceof Value.Text text && pieces.stream().anyMatch(text.value()::contains))
            return Values.secret(value);
        return Values.mapChildren(value, child -> mark(child, pieces));
    }

    private static Difference mask(Difference difference, List<String> pieces) {
        String phrase =
                difference instanceof Difference.Note note ? mask(note.phrase(), pieces) : "secret content changes";
        return new Difference.Note(mask(difference.subject(), pieces), phrase);
    }

    private static String mask(String text, List<String> pieces) {
        String masked = text;
        for (String piece : pieces) masked = masked.replace(piece, Value.Secret.MASK);
        return masked;
    }
}
