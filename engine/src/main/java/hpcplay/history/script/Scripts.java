package hpcplay.history.script;

import hpcplay.history.PrivateFiles;
import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.Summary;
import hpcplay.value.LosslessText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes what {@code --save-scripts} asks for. */
public final class Scripts {
    private static final String RERUN = "rerun";

    private Scripts() {}

    /**
     * Gives the folder that was written to. Nothing is ever overwritten: if the folder asked for has any of these files,
     * they go into a new one inside it, named after the run.
     */
    public static Path save(RunRecord record, Path state, Path wanted) {
        Summary run = record.summary();
        Map<String, byte[]> scripts = new TreeMap<>();
        stepsByHost(record)
                .forEach((host, steps) ->
                        scripts.put(fileName(host), LosslessText.encode(new HostScript(record, host, steps).text())));
        if (run.rollbackOf().isEmpty())
            scripts.put(RERUN + ".sh", LosslessText.encode(new RerunScript(run, state).text()));

        Path folder = wanted;
        for (int number = 1; isTaken(folder, scripts.keySet()); number++)
            folder = wanted.resolve(run.id() + (number > 1 ? "." + number : ""));
        for (Map.Entry<String, byte[]> script : scripts.entrySet())
            PrivateFiles.write(folder.resolve(script.getKey()), script.getValue(), "rwx------");
        for (Summary.Input input : run.inputs()) {
            if (!input.copied()) continue;
            Path copy = folder.resolve("inputs" + input.path());
            PrivateFiles.write(copy, record.blobs().bytes(input.checksum().orElseThrow()), input.mode());
        }
        return folder;
    }

    private static Map<String, List<RunStep>> stepsByHost(RunRecord record) {
        Map<String, List<RunStep>> byHost = new TreeMap<>();
        record.summary().hosts().keySet().forEach(host -> byHost.put(host, new ArrayList<>()));
        record.tasks()
                .forEach(task -> task.unknown().forEach(part -> byHost.putIfAbsent(part.host(), new ArrayList<>())));
        record.steps()
                .forEach(step -> byHost.computeIfAbsent(record.place(step).host(), host -> new ArrayList<>())
                        .add(step));
        return byHost;
    }

    private static boolean isTaken(Path folder, Set<String> names) {
        return Stream.concat(names.stream(), Stream.of(RERUN + ".sh", "inputs"))
                .anyMatch(name -> Files.exists(folder.resolve(name)));
    }

    private static String fileName(String host) {
        return (host.equals(RERUN) ? host + ".host" : host.replace("%", "%25").replace("/", "%2F")) + ".sh";
    }
}
