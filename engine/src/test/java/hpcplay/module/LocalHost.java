package hpcplay.module;

import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import hpcplay.transport.Account;
import hpcplay.transport.Connections;
import hpcplay.transport.NoTerminal;
import hpcplay.transport.Target;
import hpcplay.value.PythonText;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** This machine, over the real local connection. */
public final class LocalHost implements AutoCloseable {
    private final Connections connections = new Connections(new NoTerminal());

    public Machine machine() {
        return new LiveMachine(connections.to("local", new Target.Local()), Account.LOGIN, Optional.empty());
    }

    /** The task's result as plain text by field, as a template would print it. */
    public Map<String, String> run(String module, String arguments) {
        return fields(
                ModuleDriver.run(module, arguments, machine(), Path.of(".")).result());
    }

    public Map<String, String> predict(String module, String arguments) {
        return fields(ModuleDriver.run(module, arguments, new Prediction().over(machine()), Path.of("."))
                .result());
    }

    public static Map<String, String> fields(Result result) {
        Map<String, String> fields = new TreeMap<>();
        result.value().fields().forEach((name, value) -> fields.put(name, PythonText.str(value)));
        return fields;
    }

    @Override
    public void close() {
        connections.close();
    }
}
