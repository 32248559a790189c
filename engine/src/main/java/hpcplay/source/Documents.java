package hpcplay.source;

import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The YAML and JSON files of one run, each read once. Threads may share it. */
public final class Documents {
    private static final List<String> EXTENSIONS = List.of(".yml", ".yaml", ".json", "");

    private final Warnings warnings;
    private final Inputs inputs = new Inputs();
    private final Map<Path, Node> nodes = new ConcurrentHashMap<>();
    private final Map<Path, Map<String, Value>> variables = new ConcurrentHashMap<>();

    public Documents(Warnings warnings) {
        this.warnings = warnings;
    }

    public Warnings warnings() {
        return warnings;
    }

    public Inputs inputs() {
        return inputs;
    }

    public Node node(Path file) {
        inputs.read(file);
        return nodes.computeIfAbsent(file, path -> Yaml.load(path, warnings));
    }

    public Map<String, Value> variables(Path file) {
        return variables.computeIfAbsent(
                file,
                path -> node(path).asMapping("a file of variables").value().fields());
    }

    /** The variables in {@code name.yml} and its other spellings, and in the files of a folder of that name. */
    public Map<String, Value> variablesNamed(Path folder, String name) {
        Map<String, Value> merged = new LinkedHashMap<>();
        for (Path found : spellings(folder, name)) {
            List<Path> files = Files.isDirectory(found) ? filesBelow(found) : List.of(found);
            files.forEach(file -> merged.putAll(variables(file)));
        }
        return merged;
    }

    /** Those of {@code name.yml}, {@code name.yaml}, {@code name.json} and {@code name} that exist. */
    public static List<Path> spellings(Path folder, String name) {
        return EXTENSIONS.stream()
                .map(extension -> folder.resolve(name + extension))
                .filter(Files::exists)
                .toList();
    }

    /** The files of variables in a folder, at any depth. Hidden files and editors' backups are left out, as in Ansible. */
    public static List<Path> filesBelow(Path folder) {
        List<Path> files = new ArrayList<>();
        for (Path entry : SourceFiles.list(folder)) {
            if (!String.valueOf(entry.getFileName()).matches("[^.~]+|[^.].*\\.(ya?ml|json)")) continue;
            files.addAll(Files.isDirectory(entry) ? filesBelow(entry) : List.of(entry));
        }
        return files;
    }
}
