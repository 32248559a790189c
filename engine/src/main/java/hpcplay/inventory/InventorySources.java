package hpcplay.inventory;

import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.SourceFiles;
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
 * @param folders where {@code group_vars} and {@code host_vars} may lie
 */
public record InventorySources(InventoryBuilder builder, List<Path> folders) {

    /** Each source is a file, or host names with commas between. */
    public static InventorySources load(List<String> sources, Documents documents) {
        InventoryBuilder builder = new InventoryBuilder();
        List<Path> folders = new ArrayList<>();
        for (String source : sources) {
            if (isHostList(source)) {
                for (String name : source.split(",", -1)) {
                    if (name.isBlank()) continue;
                    HostRanges.add(builder, name.strip(), Inventory.UNGROUPED, Map.of(), Origin.of("-i"));
                }
            } else {
                Path file = Path.of(source).toAbsolutePath().normalize();
                read(file, builder, documents);
                folders.add(SourceFiles.folderOf(file));
            }
        }
        return new InventorySources(builder, folders.stream().distinct().toList());
    }

    public static boolean isHostList(String source) {
        return source.contains(",") && !Files.exists(Path.of(source));
    }

    private static void read(Path file, InventoryBuilder builder, Documents documents) {
        Origin origin = SourceFiles.origin(file);
        if (Files.isDirectory(file)) {
            throw new InputException(origin, "this is a folder; name each inventory file in it with its own -i");
        }
        documents.inputs().read(file);
        String text = SourceFiles.read(file);
        if (text.startsWith("#!") && Files.isExecutable(file)) {
            throw new InputException(origin, "inventory scripts are not supported; write the hosts as INI or YAML");
        }
        Set<String> earlier = builder.hostNames();
        if (file.toString().matches("(?i).*\\.(ya?ml|json)") || looksLikeYaml(text)) {
            YamlInventory.read(documents.node(file), builder);
        } else {
            IniInventory.read(text, origin.file(), builder, documents.warnings());
        }
        if (builder.hostNames().isEmpty()) documents.warnings().warn(origin, "this inventory has no hosts");
        Map<String, Value> place = Map.of(
                "inventory_file", Value.of(file.toString()),
                "inventory_dir", Value.of(SourceFiles.folderOf(file).toString()));
        for (String host : builder.hostNames()) {
            if (!earlier.contains(host)) builder.addDefaults(host, place);
        }
    }

    /** Ansible also takes YAML from a file with no extension. No INI inventory starts with "name:" alone. */
    private static boolean looksLikeYaml(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .filter(line -> line.matches("(---|[\\w.-]+:)(\\s+#.*)?"))
                .isPresent();
    }
}
