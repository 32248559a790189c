package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.inventory.Inventory;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which hosts do what, by their names in the inventory. */
record Groups(Inventory inventory, List<String> members) {
    static Groups read(Value groups, List<String> members) {
        Fields fields = new Fields("groups", groups);
        Map<String, List<String>> hosts = new LinkedHashMap<>();
        fields.names().forEach(group -> hosts.put(group, fields.texts(group)));
        return new Groups(Inventory.ofGroups(hosts), members);
    }

    /** The primary controller. */
    String head() {
        return controllers().stream().findFirst().orElseThrow(() -> new HostFailure("the group 'head' is empty"));
    }

    List<String> controllers() {
        return inventory.hostsIn("head");
    }

    List<String> workers() {
        return inventory.hostsIn("workers");
    }

    List<String> logins() {
        return inventory.hostsIn("login");
    }

    Optional<String> accounting() {
        return inventory.hostsIn("accounting").stream().findFirst();
    }

    /** The hosts that the cluster cannot be planned without. */
    List<String> servers() {
        return inAny("head", "storage", "accounting");
    }

    List<String> usingSlurm() {
        return inAny("head", "workers", "login", "accounting", "determined");
    }

    private List<String> inAny(String... groups) {
        return Stream.of(groups)
                .flatMap(group -> inventory.hostsIn(group).stream())
                .distinct()
                .toList();
    }
}
