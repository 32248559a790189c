package hpcplay.module.hpc;

import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the cluster's names in /etc/hosts. */
public final class HostsEntriesModule implements TaskModule {
    private static final Parameter<Value> ENTRIES =
            Parameter.any("entries", "For each address, the list of its names.").required();
    private static final Parameter<String> PATH =
            Parameter.text("path", "The file.").orElse("/etc/hosts");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "hosts_entries", "Make names resolve to the given addresses, and to no others.", ENTRIES, PATH);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Value entries = arguments.get(ENTRIES);
        HostPath path = HostPath.written(arguments.get(PATH), context.host());
        PathState file = context.host().observe(PathQuery.content(path)).followed();
        Content before = file.readable();
        // The file is as long as the cluster is large, and most hosts have the one that the first is to get.
        Edit first = context.once(Edit.class, () -> new Edit(entries, edited(before, entries)));
        boolean same = first.after.sameAs(before) && first.entries.equals(entries);
        Content after = same ? before : edited(before, entries);
        return Step.converge(after.sameAs(before) ? List.of() : List.of(WriteFile.of(file, after)), Result.ok());
    }

    private record Edit(Value entries, Content after) {}

    private static Content edited(Content before, Value given) {
        Fields entries = new Fields("entries", given);
        Map<String, List<String>> namesByAddress = new LinkedHashMap<>();
        entries.names().forEach(address -> namesByAddress.put(address, entries.texts(address)));
        return Content.of(HostsFile.with(before.text(), namesByAddress));
    }
}
