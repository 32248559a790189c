package hpcplay.module.hpc.lmod;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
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
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Turns declared modulefiles into Lua. With a directory it returns {@code files}, the text for each path,
 * {@code missing_folders}, parents first, and {@code stale}, the files that it wrote earlier and that are no longer
 * declared.
 */
public final class LmodPlanModule implements TaskModule {
    private static final Parameter<Value> ENTRIES =
            Parameter.any("lmod_modulefiles", "The modulefiles.").required();
    private static final Parameter<String> DIRECTORY =
            Parameter.text("directory", "Where they belong. Without it they are only checked.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("lmod_plan", "Compare declared modulefiles with a folder.", ENTRIES, DIRECTORY);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    /** No package brings modulefiles of ours. */
    @Override
    public boolean doubtsWhatIsMissing() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        SortedMap<String, String> files = files(declared(arguments.get(ENTRIES)));
        Host host = context.host();
        return Step.done(arguments
                .find(DIRECTORY)
                .map(directory -> compare(files, HostPath.written(directory, host), host))
                .orElse(Result.ok()));
    }

    private static List<Modulefile> declared(Value entries) {
        List<Value> items = entries instanceof Value.Seq list
                ? list.items()
                : entries instanceof Value.None ? List.of() : List.of(entries);
        return items.stream().map(Modulefile::from).filter(Modulefile::present).toList();
    }

    private static SortedMap<String, String> files(List<Modulefile> declared) {
        SortedMap<String, String> files = new TreeMap<>();
        for (Modulefile module : declared) {
            add(files, module.fullName() + ".lua", module.code(), module.fullName() + " is listed twice");
            if (module.isDefault()) {
                String problem = module.name() + " has two default versions";
                add(files, module.name() + "/.modulerc.lua", List.of(module.asDefault()), problem);
            }
        }
        return files;
    }

    private static void add(Map<String, String> files, String path, List<String> code, String ifTaken) {
        String text = ModuleTree.heading(path) + "\n" + String.join("\n", code) + "\n";
        if (files.put(path, text) != null) throw new HostFailure("lmod_modulefiles: " + ifTaken);
    }

    private static Result compare(SortedMap<String, String> files, HostPath directory, Host host) {
        List<String> ours = host.observe(new ModuleTree(directory.toString()));
        Map<String, String> byPath = new LinkedHashMap<>();
        SortedSet<String> missingFolders = new TreeSet<>();
        if (!exists(directory, host)) missingFolders.add(directory.toString());
        files.forEach((name, text) -> {
            HostPath path = directory.resolve(name);
            byPath.put(path.toString(), text);
            if (ours.contains(name)) return;
            if (exists(path, host)) {
                throw new HostFailure("lmod_modulefiles would replace " + path
                        + ", which hpcplay did not write; move it away, or do not declare it");
            }
            for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
                HostPath folder = directory.resolve(name.substring(0, slash));
                if (!exists(folder, host)) missingFolders.add(folder.toString());
            }
        });
        List<String> stale = ours.stream()
                .filter(name -> !files.containsKey(name))
                .map(name -> directory.resolve(name).toString())
                .toList();
        return Result.ok()
                .with("files", byPath)
                .with("missing_folders", List.copyOf(missingFolders))
                .with("stale", stale);
    }

    private static boolean exists(HostPath path, Host host) {
        return host.observe(PathQuery.status(path)).followed().exists();
    }
}
