package hpcplay.inventory;

import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Programs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the {@code -i} options hold.
 *
 * @param names the sources, with absolute paths
 * @param folders where {@code group_vars} and {@code host_vars} may lie
 */
public record InventorySources(InventoryBuilder builder, List<String> names, List<Path> folders) {

    public static InventorySources load(List<String> sources, Documents documents) {
        return load(sources, IgnoredNames.USUAL, documents);
    }

    /** Each source is a file, a program, a folder of those, or host names with commas between. A later one wins. */
    public static InventorySources load(List<String> sources, IgnoredNames ignored, Documents documents) {
        InventoryBuilder builder = new InventoryBuilder();
        List<String> names = new ArrayList<>();
        List<Path> folders = new ArrayList<>();
        for (String source : sources) {
            if (isHostList(source)) {
                names.add(source);
                addingHosts(builder, Value.of(source), Value.NONE, () -> readList(source, builder));
                continue;
            }
            Path path = Path.of(source).toAbsolutePath().normalize();
            names.add(path.toString());
            folders.add(Files.isDirectory(path) ? path : SourceFiles.folderOf(path));
            for (Path file : filesAt(path, ignored, 0)) {
                Value folder = Value.of(SourceFiles.folderOf(file).toString());
                addingHosts(builder, Value.of(file.toString()), folder, () -> read(file, builder, documents));
            }
        }
        if (builder.hostNames().isEmpty() && !folders.isEmpty()) {
            documents.warnings().warn(Origin.of(String.join(", ", sources)), "this inventory has no hosts");
        }
        return new InventorySources(builder, names, folders.stream().distinct().toList());
    }

    public static boolean isHostList(String source) {
        return source.contains(",") && !Files.exists(Path.of(source));
    }

    private static List<Path> filesAt(Path path, IgnoredNames ignored, int depth) {
        if (!Files.isDirectory(path)) return List.of(path);
        SourceFiles.refuseDepth(path, depth);
        List<Path> files = new ArrayList<>();
        for (Path entry : SourceFiles.list(path)) {
            if (!ignored.has(String.valueOf(entry.getFileName()))) files.addAll(filesAt(entry, ignored, depth + 1));
        }
        return files;
    }

    /** A host belongs to the first source that names it. */
    private static void addingHosts(InventoryBuilder builder, Value file, Value folder, Runnable reading) {
        Set<String> earlier = builder.hostNames();
        reading.run();
        for (String host : builder.hostNames()) {
            if (!earlier.contains(host))
                builder.addDefaults(host, Map.of("inventory_file", file, "inventory_dir", folder));
        }
    }

    private static void readList(String source, InventoryBuilder builder) {
        for (String name : source.split(",", -1)) {
            if (!name.isBlank()) HostRanges.add(builder, name.strip(), Inventory.UNGROUPED, Map.of(), Origin.of("-i"));
        }
    }

    private static void read(Path file, InventoryBuilder builder, Documents documents) {
        documents.inputs().read(file);
        if (Programs.isProgram(file)) ScriptInventory.read(file, builder, documents);
        else if (Vault.isEncrypted(file)) builder.withSecretVariables(() -> readText(file, builder, documents));
        else readText(file, builder, documents);
    }

    private static void readText(Path file, InventoryBuilder builder, Documents documents) {
        Origin origin = SourceFiles.origin(file);
        if (file.toString().endsWith(".toml")) {
            throw new InputException(origin, "hpcplay does not read TOML; write the inventory as INI or YAML");
        }
        String text = documents.vault().read(file);
        try {
            if (file.toString().matches("(?i).*\\.(ya?ml|json)") || looksLikeYaml(text)) {
                YamlInventory.read(documents.node(file), builder);
            } else {
                IniInventory.read(text, origin.file(), builder, documents.warnings());
            }
        } catch (InputException e) {
            if (!text.startsWith("#!")) throw e;
            throw new InputException(origin, "this looks like a script, but is not executable; 'chmod +x' it");
        }
    }

    /** Ansible also takes YAML and JSON from a file with no extension. No INI inventory starts as they do. */
    private static boolean looksLikeYaml(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .filter(line -> line.matches("(---|[\\w.-]+:)(\\s+#.*)?|\\{.*|plugin: .*"))
                .isPresent();
    }
}
