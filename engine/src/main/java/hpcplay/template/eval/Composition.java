package hpcplay.template.eval;

import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import hpcplay.template.SearchPath;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Namespace;
import hpcplay.template.runtime.Problem;
import hpcplay.template.syntax.Dialect;
import hpcplay.template.syntax.Expression;
import hpcplay.template.syntax.Program;
import hpcplay.template.syntax.Statement;
import hpcplay.template.syntax.Step;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tags that join files: include, import, extends and block. */
final class Composition {
    private record BlockBody(List<Step> steps, Source source) {}

    /** A running file, with the files that extend it. Each block lists its bodies, the most derived first. */
    private static final class Lineage {
        final Map<String, List<BlockBody>> blocks = new HashMap<>();

        @Nullable
        Source parent;
    }

    private final Interpreter interpreter;
    private final SearchPath searchPath;
    private Lineage lineage = new Lineage();

    Composition(Interpreter interpreter, SearchPath searchPath) {
        this.interpreter = interpreter;
        this.searchPath = searchPath;
    }

    /** Runs the frame's source, and then the files that it extends. */
    void run(Frame frame, Output output) {
        Lineage outer = lineage;
        lineage = new Lineage();
        try {
            runLineage(frame, output);
        } finally {
            lineage = outer;
        }
    }

    private void runLineage(Frame frame, Output output) {
        Budget.spend(Work.CHARACTER_READ, frame.source().text().length());
        Program program = frame.source().parse();
        program.blocks()
                .forEach((name, steps) -> lineage.blocks
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(new BlockBody(steps, frame.source())));
        for (Step step : program.body()) {
            // After 'extends', only definitions count.
            interpreter.print(List.of(step), frame, lineage.parent == null ? output : new Output());
        }
        Source parent = lineage.parent;
        if (parent == null) return;
        lineage.parent = null;
        Limits.nested(() -> {
            runLineage(new Frame(frame, parent), output);
            return output;
        });
    }

    void execute(Statement statement, Frame frame, Output output) {
        if (statement instanceof Statement.Include include) {
            include(include, frame, output);
        } else if (statement instanceof Statement.Extends extension) {
            lineage.parent = load(interpreter.evaluate(extension.file(), frame), frame);
        } else if (statement instanceof Statement.Block block && lineage.parent == null) {
            block(lineage.blocks.getOrDefault(block.name(), List.of()), frame, output);
        }
    }

    Value importFile(Expression.Imported imported, Frame frame) {
        Source source = load(interpreter.evaluate(imported.file(), frame), frame);
        Frame inner = new Frame(imported.withContext() ? frame : null, source);
        run(inner, new Output());
        return new Namespace(inner.ownNames());
    }

    private void include(Statement.Include include, Frame frame, Output output) {
        Value names = interpreter.evaluate(include.file(), frame);
        if (Values.containsUnknown(names)) {
            output.print(Value.UNKNOWN);
        } else if (!include.ignoreMissing() || find(names).isPresent()) {
            run(new Frame(include.withContext() ? frame : null, load(names, frame)), output);
        }
    }

    private void block(List<BlockBody> bodies, Frame frame, Output output) {
        if (bodies.isEmpty()) throw new Problem("super() has no block of a parent template to show");
        Frame inner = new Frame(frame, bodies.get(0).source());
        inner.set("super", (Invocable) arguments -> {
            Output inherited = Output.ofText();
            block(bodies.subList(1, bodies.size()), frame, inherited);
            return inherited.result();
        });
        interpreter.print(bodies.get(0).steps(), inner, output);
    }

    private Source load(Value names, Frame frame) {
        Path file = find(names).orElseThrow(() -> new Problem("cannot find the template " + PythonText.repr(names)));
        if (Vault.isEncrypted(file)) interpreter.dependsOn(Values.secret(names));
        return new Source(
                searchPath.vault().read(file),
                SourceFiles.origin(file),
                frame.source().options(),
                Dialect.FILE);
    }

    /** The file of this name, or the first that exists of a list of names. */
    private Optional<Path> find(Value names) {
        Budget.spend(Work.FILE, 1);
        Value data = Containers.settle(names);
        if (Values.containsSecret(data)) interpreter.dependsOn(Values.secret(data));
        return (Values.reveal(data) instanceof Seq seq ? seq.items() : List.of(Values.reveal(data)))
                .stream()
                        .flatMap(name -> searchPath.find("templates", PythonText.str(name)).stream())
                        .findFirst();
    }
}
