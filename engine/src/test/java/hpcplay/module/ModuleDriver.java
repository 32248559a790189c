package hpcplay.module;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.Machine;
import hpcplay.host.Outcome;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Layers;
import hpcplay.source.Documents;
import hpcplay.source.Yaml;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs one module on a machine, without a playbook. */
public final class ModuleDriver {
    /** The result, and the changes that led to it. */
    public record Run(Result result, List<Change> changes) {}

    private ModuleDriver() {}

    /** The arguments are a YAML mapping; source files are looked for in the folder. */
    public static Run run(String name, String arguments, Machine machine, Path folder) {
        return run(new Modules().get(name), arguments, machine, folder);
    }

    public static Run run(TaskModule module, String arguments, Machine machine, Path folder) {
        Value.Dict written = (Value.Dict) Yaml.parseData(arguments, "arguments");
        Step step = module.plan(new Arguments(module.spec(), written.fields()), new FolderContext(machine, folder));
        List<Change> changes = new ArrayList<>();
        while (step instanceof Step.Apply apply) {
            changes.addAll(apply.changes());
            List<Outcome> outcomes =
                    apply.changes().stream().map(machine::apply).toList();
            step = apply.next().apply(outcomes);
        }
        return new Run(((Step.Done) step).result(), changes);
    }

    private record FolderContext(Host host, Path folder) implements Context {
        @Override
        public Path source(String subfolder, String name) {
            return folder.resolve(name);
        }

        @Override
        public Templar templar() {
            return new Templar(new Layers(List.of()), new SearchPath(List.of(folder)));
        }

        @Override
        public Documents documents() {
            return new Documents((origin, problem) -> {});
        }

        @Override
        public Origin origin() {
            return Origin.of("test");
        }
    }
}
