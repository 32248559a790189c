package hpcplay.source;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The YAML and JSON files of one run, each read once. Threads may share it. */
public final class Documents {
    private static final List<String> EXTENSIONS = List.of(".yml", ".yaml", ".json", "");

    private final Warnings warnings;
    private final Vault vault;
    private final Inputs inputs = new Inputs();
    private final Set<String> encrypted = ConcurrentHashMap.newKeySet();
    private final Map<Path, Node> nodes = new ConcurrentHashMap<>();
    private final Map<Path, Map<String, Value>> variables = new ConcurrentHashMap<>();

    public Documents(Warnings warnings) {
        this(warnings, Vault.WITHOUT_PASSWORDS);
    }

    public Documents(Warnings warnings, Vault vault) {
        this.warnings = warnings;
        this.vault = vault;
    }

    public Vault vault() {
        return vault;
    }

    public Warnings warnings() {
        return warnings;
    }

    public Inputs inputs() {
        return inputs;
    }

    /** A file's document. If the file is encrypted, the caller marks what is secret in it. */
    public Node node(Path file) {
        inputs.read(file);
        return nodes.computeIfAbsent(file, path -> {
            if (Vault.isEncrypted(path)) encrypted.add(SourceFiles.origin(path).file());
            return Yaml.load(path, warnings, vault);
        });
    }

    /** Whether this place is in a document that was encrypted as a whole. */
    public boolean isEncrypted(Origin origin) {
        return encrypted.contains(origin.file());
    }

    public Map<String, Value> variables(Path file) {
        return variables.computeIfAbsent(file, path -> {
            Node document = node(path);
            Definitions written = Definitions.of(document.asMapping("a file of variables"));
            return isEncrypted(document.origin()) ? written.map(Values::decrypted) : written;
        });
    }

    /** The variables in a file, or in the files of a folder. */
    public Map<String, Value> variablesAt(Path path) {
        Definitions merged = new Definitions();
        List<Path> files = Files.isDirectory(path) ? filesBelow(path) : List.of(path);
        files.forEach(file -> merged.addAll(variables(file)));
        return merged;
    }

    /** A group's or host's variables. As in Ansible, only one spelling is read, and the bare name comes first. */
    public Map<String, Value> variablesNamed(Path folder, String name) {
        List<Path> found = spellings(folder, name);
        if (found.isEmpty()) return Map.of();
        Path chosen = found.contains(folder.resolve(name)) ? folder.resolve(name) : found.get(0);
        for (Path other : found) {
            if (other.equals(chosen)) continue;
            warnings.warn(
                    SourceFiles.origin(other),
                    "this is not read, because '%s' beside it is; put the variables in one place"
                            .formatted(chosen.getFileName()));
        }
        return variablesAt(chosen);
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
        return filesBelow(folder, 0);
    }

    private static List<Path> filesBelow(Path folder, int depth) {
        SourceFiles.refuseDepth(folder, depth);
        List<Path> files = new ArrayList<>();
        for (Path entry : SourceFiles.list(folder)) {
            if (!String.valueOf(entry.getFileName()).matches("[^.~]+|[^.].*\\.(ya?ml|json)")) continue;
            files.addAll(Files.isDirectory(entry) ? filesBelow(entry, depth + 1) : List.of(entry));
        }
        return files;
    }
}
