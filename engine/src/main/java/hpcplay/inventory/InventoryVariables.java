package hpcplay.inventory;

import hpcplay.source.Documents;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A host's variables from the inventory and from {@code group_vars} and {@code host_vars}. Threads may share it. */
public final class InventoryVariables {
    private final Inventory inventory;
    private final List<Path> groupFolders;
    private final List<Path> hostFolders;
    private final Documents documents;
    private final Map<Path, Map<String, Value>> files = new ConcurrentHashMap<>();
    private final Map<String, List<Map<String, Value>>> byHost = new ConcurrentHashMap<>();

    /** The folders are the inventories' and then the playbook's; a later one wins. */
    public InventoryVariables(Inventory inventory, List<Path> folders, Documents documents) {
        this.inventory = inventory;
        this.groupFolders = existing(folders, "group_vars");
        this.hostFolders = existing(folders, "host_vars");
        this.documents = documents;
    }

    /** The layers, weakest first. */
    public List<Map<String, Value>> of(String host) {
        return byHost.computeIfAbsent(host, this::layers);
    }

    private List<Map<String, Value>> layers(String host) {
        List<String> groups = inventory.groupsOf(host);
        List<Map<String, Value>> layers = new ArrayList<>();
        groups.forEach(group -> layers.add(inventory.groupVariables(group)));
        groupFolders.forEach(folder -> layers.add(read(folder, Inventory.ALL)));
        for (Path folder : groupFolders) {
            groups.stream().skip(1).forEach(group -> layers.add(read(folder, group)));
        }
        layers.add(inventory.hostVariables(host));
        hostFolders.forEach(folder -> layers.add(read(folder, host)));
        return layers.stream().filter(layer -> !layer.isEmpty()).toList();
    }

    private Map<String, Value> read(Path folder, String name) {
        // group_by and add_host take names from hosts, which must not choose files outside the folder.
        if (name.contains("/") || name.startsWith(".")) return Map.of();
        return files.computeIfAbsent(folder.resolve(name), path -> documents.variablesNamed(folder, name));
    }

    private static List<Path> existing(List<Path> folders, String name) {
        return folders.stream()
                .distinct()
                .map(folder -> folder.resolve(name))
                .filter(Files::isDirectory)
                .toList();
    }
}
