package hpcplay.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What shows that an example has worked, as {@code modules.yml} or {@code roles.yml} has it. It needs one of:
 *
 * <ul>
 *   <li>{@code leaves}: shell text that fails on the host before the run, and succeeds after it
 *   <li>{@code prints}, {@code omits}: text that the run's output has, or lacks
 *   <li>{@code fails}: the same as {@code prints}, where to fail is the example's purpose
 *   <li>{@code brings}: a path that the run makes beside the playbook
 * </ul>
 *
 * {@code host} names another host than the usual one, and {@code run} the run that a role's example is part of.
 * {@code stand_in} says what is not real, and why; {@code may_fail} says why a role's run need not succeed.
 */
record Case(String name, Map<String, Value> keys) {
    private static final List<String> PROOFS = List.of("leaves", "prints", "omits", "fails", "brings");

    Case {
        assertThat(keys.keySet()).as(name).containsAnyElementsOf(PROOFS);
        assertThat(keys.keySet())
                .as(name)
                .filteredOn(key -> !PROOFS.contains(key))
                .isSubsetOf("host", "run", "may_fail", "stand_in");
    }

    static List<Case> read(String file) {
        return ((Value.Dict) Example.data(Example.FIXTURES.resolve(file)))
                .fields().entrySet().stream()
                        .map(entry -> new Case(entry.getKey(), ((Value.Dict) entry.getValue()).fields()))
                        .toList();
    }

    /** The names of the cases whose {@code leaves} holds now. It takes one login for each host. */
    static List<String> holding(List<Case> cases, Cluster lab, String usualHost) {
        List<String> names = new ArrayList<>();
        List<Case> asked = cases.stream().filter(each -> each.has("leaves")).toList();
        for (String host :
                asked.stream().map(each -> each.host(usualHost)).distinct().toList()) {
            String script = asked.stream()
                    .filter(each -> each.host(usualHost).equals(host))
                    .map(each -> "if (cd /; %s) >/dev/null 2>&1; then echo %s; fi"
                            .formatted(each.text("leaves").orElseThrow(), each.name()))
                    .collect(joining("\n"));
            lab.shellAsRoot(host, script).succeeded().output().lines().forEach(names::add);
        }
        return names;
    }

    boolean has(String key) {
        return keys.containsKey(key);
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(keys.get(key)).map(PythonText::str);
    }

    String host(String usual) {
        return text("host").orElse(usual);
    }

    List<Integer> statuses() {
        if (has("may_fail")) return List.of(0, 2);
        return List.of(has("fails") ? 2 : 0);
    }

    void verify(String output, List<String> holding, Path project) {
        text("leaves")
                .ifPresent(script -> assertThat(holding)
                        .withFailMessage("%s does not leave: %s%n%s", name, script, output)
                        .contains(name));
        text("prints").ifPresent(text -> assertThat(output).as(name).contains(text));
        text("fails").ifPresent(text -> assertThat(output).as(name).contains(text));
        text("omits").ifPresent(text -> assertThat(output).as(name).doesNotContain(text));
        text("brings").ifPresent(path -> assertThat(project.resolve(path)).exists());
    }

    @Override
    public String toString() {
        return name + text("stand_in").map(reason -> " (" + reason + ")").orElse("");
    }
}
