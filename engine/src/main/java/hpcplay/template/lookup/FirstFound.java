package hpcplay.template.lookup;

import hpcplay.source.Spelling;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code first_found} lookup. A name that uses an undefined variable is passed over. */
final class FirstFound {
    private static final List<String> KEYS = List.of("files", "paths", "skip");

    private final Call call;
    private final List<String> candidates = new ArrayList<>();
    private boolean skip;

    private FirstFound(Call call) {
        this.call = call;
        this.skip = call.flag("skip", false);
    }

    static List<String> find(Call call) {
        FirstFound search = new FirstFound(call);
        Value paths = call.given("paths").orElse(Seq.EMPTY);
        search.add(call.items().isEmpty() ? call.given("files").orElse(Seq.EMPTY) : call.subject(), paths);
        for (String candidate : search.candidates) {
            Optional<Path> found =
                    call.environment().searchPath().find(call.environment().subfolder(), candidate);
            if (found.isPresent()) return List.of(found.get().toAbsolutePath().toString());
        }
        if (search.skip) return List.of();
        throw new Problem("none of these exists: " + String.join(", ", search.candidates) + "; set skip to allow that");
    }

    private void add(Value term, Value paths) {
        if (term instanceof Undefined) return;
        Value opened = call.open(term);
        if (opened instanceof Dict settings) {
            for (String key : settings.fields().keySet()) {
                if (!KEYS.contains(key))
                    throw new Problem("unknown key '" + key + "'" + Spelling.suggestion(key, KEYS));
            }
            skip = settings.get("skip")
                    .map(call::plain)
                    .flatMap(Values::asBoolean)
                    .orElse(skip);
            combine(
                    settings.get("files").orElse(Seq.EMPTY),
                    settings.get("paths").orElse(paths));
        } else if (opened instanceof Seq terms) {
            terms.items().forEach(inner -> add(inner, paths));
        } else {
            combine(term, paths);
        }
    }

    private void combine(Value files, Value paths) {
        List<String> folders = names(paths, "[,:;]");
        List<String> names = names(files, "[,;]");
        if (folders.isEmpty()) candidates.addAll(names);
        for (String folder : folders)
            names.forEach(name -> candidates.add(name.startsWith("/") ? name : folder + "/" + name));
    }

    private List<String> names(Value written, String separators) {
        if (written instanceof Undefined) return List.of();
        if (call.open(written) instanceof Seq seq)
            return seq.items().stream()
                    .flatMap(item -> names(item, separators).stream())
                    .toList();
        return Stream.of(call.text(written).split(separators, -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
