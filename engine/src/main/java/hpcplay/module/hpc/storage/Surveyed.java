package hpcplay.module.hpc.storage;

import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** One host's {@code shared_storage_node}, read back. */
record Surveyed(Fields node) {
    static Surveyed of(Value survey) {
        return new Surveyed(new Fields("shared_storage_node", survey));
    }

    String name() {
        return node.text("name");
    }

    List<Fields> shares() {
        return node.items("shares").stream()
                .map(share -> new Fields("a share", share))
                .toList();
    }

    Fields share(String path) {
        return shares().stream()
                .filter(share -> share.text("path").equals(path))
                .findFirst()
                .orElseThrow();
    }

    boolean has(String path, Standing standing) {
        return share(path).text("standing").equals(standing.word());
    }

    String identity(String path) {
        return share(path).text("identity");
    }

    /** The entries that a mount would hide, each with its owner's uid. */
    Fields data(String path) {
        return new Fields("data", share(path).get("data"));
    }

    Optional<String> nameOf(String uid) {
        return new Fields("names", node.get("names")).find(uid).map(PythonText::str);
    }

    /** The address by which this host has the path mounted over NFS. */
    Optional<String> borrows(String path) {
        return new Fields("borrowed", node.get("borrowed")).find(path).map(PythonText::str);
    }
}
