package hpcplay.module.hpc.users;

import java.util.Optional;

/** A host's users or its groups: those in its own file, and those that LDAP and the like gave when asked. */
record Database(Table local, Table directory) {
    Optional<Table.Entry> named(String name) {
        return local.named(name).or(() -> directory.named(name));
    }

    Optional<Table.Entry> numbered(long id) {
        return local.numbered(id).or(() -> directory.numbered(id));
    }
}
