package hpcplay.module.hpc.storage;

import hpcplay.host.file.HostPath;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** A line of the passwd database. */
record Account(String name, String uid, String gid, HostPath home) {
    static Optional<Account> parse(String line) {
        List<String> fields = List.of(line.split(":", -1));
        if (fields.size() != 7) return Optional.empty();
        return Optional.of(new Account(fields.get(0), fields.get(2), fields.get(3), HostPath.of(fields.get(5))));
    }

    boolean livesIn(HostPath folder) {
        return home.isWithin(folder);
    }

    Value value() {
        return Fields.of("name", name, "uid", uid, "gid", gid, "home", home.toString());
    }
}
