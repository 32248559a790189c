package hpcplay.run;

import hpcplay.playbook.Fragment;
import hpcplay.playbook.Play;
import hpcplay.playbook.Role;
import hpcplay.playbook.Task;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A play running on some of its hosts: all of them, unless it has {@code serial}. */
final class Batch {
    private final Play play;
    private final String name;
    private final List<HostState> playHosts;
    private final List<Member> members;
    private final List<Task> handlers;
    private final Set<Role> roles;
    private Optional<FreePace> freePace = Optional.empty();
    private boolean playEnded;

    Batch(Play play, String name, List<HostState> playHosts, List<Member> members) {
        this.play = play;
        this.name = name;
        this.playHosts = playHosts;
        this.members = members;
        this.handlers = new ArrayList<>(play.handlers());
        this.roles = new LinkedHashSet<>(play.roles());
    }

    /** For evaluating what the play says before any host is in it. */
    static Batch empty(Play play) {
        return new Batch(play, "", List.of(), List.of());
    }

    Play play() {
        return play;
    }

    List<HostState> playHosts() {
        return playHosts;
    }

    List<Member> members() {
        return members;
    }

    /** Includes only add to the end, so a position always means the same handler. */
    List<Task> handlers() {
        return Collections.unmodifiableList(handlers);
    }

    /** The roles whose variables every task sees. */
    Set<Role> roles() {
        return roles;
    }

    void add(Fragment fragment) {
        List<Task> added = fragment.handlers();
        // Each free host loads an include for itself, and a listener must not be there once for each.
        if (freePace.isEmpty() || Collections.indexOfSubList(handlers, added) < 0) handlers.addAll(added);
        roles.addAll(fragment.roles());
    }

    /** Present once its hosts have been set free. */
    Optional<FreePace> freePace() {
        return freePace;
    }

    FreePace setFree() {
        freePace = Optional.of(new FreePace());
        return freePace.get();
    }

    void endPlay() {
        playEnded = true;
    }

    boolean playEnded() {
        return playEnded;
    }

    /** The variables that tell which hosts are still in the play. */
    Map<String, Value> variables() {
        Set<String> lost = new HashSet<>();
        members.stream().filter(member -> !member.isActive()).forEach(member -> lost.add(member.name()));
        playHosts.stream().filter(HostState::dropped).forEach(host -> lost.add(host.name()));
        List<String> all = playHosts.stream().map(HostState::name).toList();
        Value batch = Values.from(
                members.stream().filter(Member::isActive).map(Member::name).toList());
        Map<String, Value> variables = new LinkedHashMap<>();
        variables.put("ansible_play_name", Value.of(name));
        variables.put("ansible_play_hosts_all", Values.from(all));
        variables.put(
                "ansible_play_hosts",
                Values.from(all.stream().filter(host -> !lost.contains(host)).toList()));
        variables.put("ansible_play_batch", batch);
        variables.put("play_hosts", batch);
        List<String> named = roles.stream().map(Role::name).toList();
        List<String> needed = roles.stream()
                .flatMap(role -> role.dependencies().stream())
                .distinct()
                .toList();
        variables.put("role_names", Values.from(named));
        variables.put("ansible_play_role_names", Values.from(named));
        variables.put("ansible_dependent_role_names", Values.from(needed));
        variables.put(
                "ansible_role_names",
                Values.from(Stream.concat(named.stream(), needed.stream())
                        .distinct()
                        .toList()));
        return variables;
    }
}
