package hpcplay.run;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.Outcome;
import hpcplay.host.Prediction;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.SourceFiles;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.transport.TransportException;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of a module: evaluates its arguments, and applies or predicts the changes that it plans. */
final class ModuleCall implements Context {
    private final Services services;
    private final Task task;
    private final TaskModule module;
    private final Evaluation evaluation;
    private final Addressing addressing;
    private final Prediction prediction;
    private final boolean predicted;
    private final List<Difference> differences = new ArrayList<>();
    private final List<Value> inputs = new ArrayList<>();
    private @Nullable Machine machine;

    ModuleCall(Services services, Task task, Addressing addressing) {
        this.services = services;
        this.task = task;
        this.module = services.modules().get(task.action().module());
        this.evaluation = addressing.task();
        this.addressing = addressing;
        this.prediction = services.hosts().state(addressing.host()).prediction();
        this.predicted =
                evaluation.flag(Keyword.CHECK_MODE).orElse(services.options().check());
    }

    Execution run() {
        Result result = result();
        return Secrecy.given(inputs, new Execution(result, differences, Optional.empty(), Map.of(), Value.NONE));
    }

    /** The result of a task that cannot be planned, because this is known only after apply. */
    Result unplanned(String what) {
        if (!predicted && !services.options().check()) {
            return Result.failure("this task needs " + what + ", which a task with 'check_mode: true' left unknown");
        }
        if (module.changesHosts()) prediction.noteUnplanned();
        Result result = Result.unknown(what).changed(module.changesHosts());
        if (!task.action().module().equals("set_fact")) return result;
        Map<String, Value> variables = new LinkedHashMap<>();
        task.action().arguments().keySet().forEach(name -> variables.put(name, Value.UNKNOWN));
        return result.directing(new Directive.SetVariables(variables));
    }

    private Result result() {
        try {
            Optional<Map<String, Value>> written = evaluateArguments();
            if (written.isEmpty()) return unplanned("its arguments");
            Arguments arguments = new Arguments(module.spec(), written.get());
            inputs.addAll(arguments.secrets());
            boolean wouldApplyUnknown = !predicted
                    && module.changesHosts()
                    && written.get().values().stream().anyMatch(Values::containsUnknown);
            if (arguments.unknown() || wouldApplyUnknown) return unplanned("its arguments");
            return follow(module.plan(arguments, this));
        } catch (HostFailure e) {
            boolean mayArrive = e.missingPrerequisite()
                    && prediction.openEnded()
                    && (predicted || services.options().check());
            return mayArrive
                    ? unplanned(String.valueOf(e.getMessage()))
                    : Result.failure(String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return Result.failure("cannot read the source file: " + e.getMessage());
        } catch (TransportException e) {
            String message = String.valueOf(e.getMessage());
            return switch (e.kind()) {
                case UNREACHABLE, REFUSED, LOST ->
                    Result.ok().with("unreachable", true).with("msg", message);
                case TIMED_OUT, SUDO_FAILED -> Result.failure(message);
            };
        }
    }

    private Optional<Map<String, Value>> evaluateArguments() {
        Map<String, Value> arguments = new LinkedHashMap<>();
        for (Node bundle : task.action().bundles()) {
            Value value = evaluation.value(bundle);
            if (value instanceof Value.Unknown) return Optional.empty();
            arguments.putAll(fields(value, bundle, "arguments"));
        }
        task.action().arguments().forEach((name, node) -> {
            boolean asWritten = module.spec()
                    .parameter(name)
                    .filter(known -> known.is(Parameter.Trait.UNEVALUATED))
                    .isPresent();
            Value value = asWritten ? node.value() : evaluation.value(node);
            if (!(value instanceof Value.Omit))
                arguments.put(evaluation.text(Node.Scalar.written(name, node.origin())), value);
        });
        return Optional.of(arguments);
    }

    private Result follow(Step first) {
        Step step = first;
        while (step instanceof Step.Apply apply) {
            step = apply.next().apply(apply.changes().stream().map(this::apply).toList());
        }
        return ((Step.Done) step).result();
    }

    private Outcome apply(Change planned) {
        Change change = planned instanceof Command command ? command.within(environment()) : planned;
        if (evaluation.flag(Keyword.DIFF).orElse(services.options().diff()))
            differences.addAll(change.differences(host()));
        return host().apply(change);
    }

    private Map<String, String> environment() {
        Map<String, String> environment = new LinkedHashMap<>();
        for (Node setting : task.scope().settings(Keyword.ENVIRONMENT)) {
            for (Node node : setting.oneOrMany()) {
                Value variables = evaluation.value(node);
                inputs.add(variables);
                fields(variables, node, "environment variables")
                        .forEach((name, value) -> environment.put(name, PythonText.str(Values.reveal(value))));
            }
        }
        return environment;
    }

    /** The entries of a mapping, each secret if the whole is. */
    private static Map<String, Value> fields(Value value, Node written, String what) {
        if (value instanceof Value.Secret secret) {
            Map<String, Value> fields = fields(secret.revealed(), written, what);
            fields.replaceAll((name, field) -> Values.secret(field));
            return fields;
        }
        if (value instanceof Value.Dict dict) return dict.fields();
        if (value instanceof Value.Omit || value instanceof Value.Unknown) return new LinkedHashMap<>();
        throw new InputException(written.origin(), "this must give a mapping of " + what);
    }

    /** Made on first use, so that a task that needs no host needs no connection settings either. */
    @Override
    public Machine host() {
        if (machine == null) {
            Optional<Instant> deadline = task.scope()
                    .setting(Keyword.TIMEOUT)
                    .flatMap(evaluation::seconds)
                    .filter(timeout -> !timeout.isZero())
                    .map(Instant.now()::plus);
            Machine live = new LiveMachine(addressing.connection(), addressing.account(), deadline);
            machine = predicted ? prediction.over(live) : live;
        }
        return machine;
    }

    @Override
    public Path source(String subfolder, String name) {
        SearchPath searchPath = task.scope().searchPath();
        return searchPath
                .find(subfolder, name)
                .orElseThrow(() -> new HostFailure("there is no '" + name + "'; looked for "
                        + searchPath.candidates(subfolder, name).stream()
                                .map(path -> SourceFiles.origin(path).file())
                                .collect(joining(", "))));
    }

    @Override
    public Templar templar() {
        return evaluation.templar();
    }

    @Override
    public Documents documents() {
        return services.loader().documents();
    }

    @Override
    public Origin origin() {
        return task.origin();
    }
}
