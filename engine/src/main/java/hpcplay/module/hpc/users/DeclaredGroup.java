package hpcplay.module.hpc.users;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** An entry of {@code cluster_groups}. With {@code local}, the group is not, or no longer, in a directory. */
record DeclaredGroup(String name, Optional<Long> gid, boolean local) {
    static DeclaredGroup read(Value entry) {
        if (entry instanceof Value.Text text) return named(Names.checked(text.value(), "cluster_groups: the name"));
        String name = Names.of(new Fields("an entry of cluster_groups", entry));
        Fields fields = new Fields("the group " + name, entry);
        fields.refuseOtherKeys("the group " + name, List.of("name", "gid", "local"));
        return new DeclaredGroup(name, Names.id(fields, "gid", 1), fields.flag("local"));
    }

    static DeclaredGroup named(String name) {
        return new DeclaredGroup(name, Optional.empty(), false);
    }
}
