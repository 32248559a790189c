package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The users and groups as the site lists them. An entry that cannot be read is left out, and named in the mistakes. */
record Declarations(List<DeclaredUser> users, List<DeclaredGroup> groups, List<String> mistakes) {
    static final Parameter<List<Value>> USERS =
            Fields.sequence("cluster_users", "The users.").orElse(List.of());
    static final Parameter<List<Value>> GROUPS =
            Fields.sequence("cluster_groups", "The groups.").orElse(List.of());

    static Declarations read(Arguments arguments) {
        List<String> mistakes = new ArrayList<>();
        List<DeclaredUser> users = read(arguments, USERS, DeclaredUser::read, DeclaredUser::name, mistakes);
        List<DeclaredGroup> groups = read(arguments, GROUPS, DeclaredGroup::read, DeclaredGroup::name, mistakes);
        return new Declarations(users, groups, mistakes);
    }

    private static <T> List<T> read(
            Arguments arguments,
            Parameter<List<Value>> list,
            Function<Value, T> reader,
            Function<T, String> name,
            List<String> mistakes) {
        Map<String, T> byName = new LinkedHashMap<>();
        for (Value written : arguments.get(list)) {
            try {
                T entry = reader.apply(written);
                if (byName.putIfAbsent(name.apply(entry), entry) != null) {
                    mistakes.add(list.name() + " lists " + name.apply(entry) + " twice");
                }
            } catch (HostFailure e) {
                mistakes.add(String.valueOf(e.getMessage()));
            }
        }
        return List.copyOf(byName.values());
    }

    List<DeclaredUser> users(DeclaredUser.State state) {
        return users.stream().filter(user -> user.state() == state).toList();
    }

    List<String> forgotten() {
        return users(DeclaredUser.State.FORGOTTEN).stream()
                .map(DeclaredUser::name)
                .toList();
    }

    /** The groups of {@code cluster_groups}, and then those that only users name. */
    List<DeclaredGroup> allGroups() {
        Map<String, DeclaredGroup> byName = new LinkedHashMap<>();
        groups.forEach(group -> byName.put(group.name(), group));
        for (DeclaredUser user : users(DeclaredUser.State.PRESENT)) {
            Stream.concat(user.group().stream(), user.groups().stream())
                    .forEach(name -> byName.computeIfAbsent(name, DeclaredGroup::named));
        }
        return List.copyOf(byName.values());
    }

    /** Asks a host's directories for every name and id that these could take. */
    AccountProbe probe(Optional<String> homes) {
        Set<String> userKeys = new LinkedHashSet<>();
        Set<String> groupKeys = new LinkedHashSet<>();
        for (DeclaredUser user : users) {
            userKeys.add(user.name());
            user.uid().ifPresent(uid -> userKeys.add(uid.toString()));
            groupKeys.add(user.name());
            user.gid().or(user::uid).ifPresent(gid -> groupKeys.add(gid.toString()));
        }
        for (DeclaredGroup group : allGroups()) {
            groupKeys.add(group.name());
            group.gid()
                    .map(List::of)
                    .orElseGet(() -> Names.gidsFor(group.name()))
                    .forEach(gid -> groupKeys.add(gid.toString()));
        }
        List<String> shells = users(DeclaredUser.State.PRESENT).stream()
                .flatMap(user -> user.shell().stream())
                .distinct()
                .toList();
        return new AccountProbe(List.copyOf(userKeys), List.copyOf(groupKeys), shells, homes);
    }
}
