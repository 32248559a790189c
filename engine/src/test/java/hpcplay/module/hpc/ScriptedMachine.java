package hpcplay.module.hpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.Change;
import hpcplay.host.HostFailure;
import hpcplay.host.Machine;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A host that answers each kind of question with given output, and fails at any other. */
final class ScriptedMachine implements Machine {
    private final Map<Class<?>, String> outputs = new HashMap<>();
    private final Map<Class<?>, String> outputsAfterChange = new HashMap<>();
    private final Map<String, String> files = new HashMap<>();
    private final List<String> commands = new ArrayList<>();

    ScriptedMachine answering(Class<?> question, String output) {
        outputs.put(question, output);
        return this;
    }

    /** Gives the host a file in the syntax of slurm.conf. It has no others. */
    ScriptedMachine having(String path, String text) {
        files.put(path, text);
        return this;
    }

    ScriptedMachine answeringAfterChange(Class<?> question, String output) {
        outputsAfterChange.put(question, output);
        return this;
    }

    Result run(String module, Map<String, ?> arguments) {
        return ModuleDriver.run(module, Json.write(Values.from(arguments)), this, Path.of("."))
                .result();
    }

    /** The module's complaint, or "none". */
    String refusal(String module, Map<String, ?> arguments) {
        try {
            run(module, arguments);
            return "none";
        } catch (HostFailure e) {
            return e.getMessage();
        }
    }

    /** Runs a module that sets one variable, and returns its value. */
    Value variableFrom(String module, Map<String, ?> arguments) {
        Directive.SetVariables set =
                (Directive.SetVariables) run(module, arguments).directives().get(0);
        return set.variables().values().iterator().next();
    }

    List<String> commands() {
        return commands;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        String output = observation instanceof SlurmConf.OnHost file
                ? files.getOrDefault(file.path(), "")
                : outputs.get(observation.getClass());
        byte[] none = new byte[0];
        return observation.parse(
                output == null ? new Reply(1, none, none, false) : new Reply(0, output.getBytes(UTF_8), none, false));
    }

    @Override
    public Outcome apply(Change change) {
        commands.add(change.script().text());
        outputs.putAll(outputsAfterChange);
        return new Outcome.Predicted();
    }
}
