package hpcplay.run;

import static java.util.Objects.requireNonNull;

import hpcplay.host.Disturbances;
import hpcplay.host.Lookout;
import hpcplay.host.Prediction;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a run knows of one host. Its variables are replaced and never altered, so any task's thread may read them. */
final class HostState {
    private final String name;
    private final boolean dryRun;
    private final Lookout lookout;
    private final Rehearsed rehearsed;
    private final Prediction prediction = new Prediction();
    private final Map<String, Value> facts = new LinkedHashMap<>();
    private final Map<String, Value> cached = new LinkedHashMap<>();

    private final Set<HostPath> secretFiles = ConcurrentHashMap.newKeySet();
    private final Map<String, Result> endedJobs = new ConcurrentHashMap<>();
    private volatile Map<String, Value> included = Map.of();
    private volatile Map<String, Value> assigned = Map.of();
    private volatile Map<String, Value> factVariables = Map.of("ansible_facts", Value.Dict.EMPTY);
    private volatile Tally tally = Tally.NONE;
    private volatile boolean dropped;

    HostState(String name, boolean dryRun, Disturbances disturbances) {
        this.lookout = new Lookout(disturbances);
        this.rehearsed = new Rehearsed(lookout);
        this.dryRun = dryRun;
        this.name = name;
    }

    String name() {
        return name;
    }

    Lookout lookout() {
        return lookout;
    }

    Rehearsed rehearsed() {
        return rehearsed;
    }

    /** In a real run, {@code check_mode: true} asks about the host as it is, so nothing pretended is kept. */
    Prediction prediction() {
        return dryRun ? prediction : new Prediction();
    }

    /** The files that are known to hold a secret. Tasks add to this as they run. */
    Set<HostPath> secretFiles() {
        return secretFiles;
    }

    /** The results of jobs that ran to their end within their tasks, by id. Tasks add to this as they run. */
    Map<String, Result> endedJobs() {
        return endedJobs;
    }

    /** {@code ansible_facts}, and each fact as a variable of its own. */
    Map<String, Value> factVariables() {
        return factVariables;
    }

    boolean hasFacts() {
        return factVariables.size() > 1;
    }

    boolean wasUnreachable() {
        return tally.unreachable() > 0;
    }

    /** From {@code include_vars}. */
    Map<String, Value> included() {
        return included;
    }

    /** From {@code set_fact} and {@code register}. */
    Map<String, Value> assigned() {
        return assigned;
    }

    void include(Map<String, Value> variables) {
        included = plus(included, variables);
    }

    void assign(Map<String, Value> variables) {
        assigned = plus(assigned, variables);
    }

    private static Map<String, Value> plus(Map<String, Value> old, Map<String, Value> more) {
        Map<String, Value> all = new LinkedHashMap<>(old);
        all.putAll(more);
        return all;
    }

    void addFacts(Map<String, Value> more) {
        // Only the site's own facts keep their prefix inside ansible_facts.
        more.forEach((key, value) -> facts.put(key.equals("local") ? "ansible_local" : key, value));
        Map<String, Value> variables = new LinkedHashMap<>();
        facts.forEach((key, value) -> variables.put(isFullName(key) ? key : "ansible_" + key, value));
        Map<String, Value> listed = new LinkedHashMap<>(facts);
        listed.putAll(cached);
        variables.put("ansible_facts", Value.Dict.of(listed));
        factVariables = variables;
    }

    /** What the modules getent, service_facts and package_facts find has no prefix as a variable either. */
    private static boolean isFullName(String fact) {
        return fact.startsWith("ansible_")
                || fact.startsWith("getent_")
                || fact.equals("services")
                || fact.equals("packages");
    }

    /** Lists variables among the facts. They get no prefix, which would turn "port" into a connection's setting. */
    void cache(List<String> names) {
        names.forEach(name -> cached.put(name, requireNonNull(assigned.get(name))));
        addFacts(Map.of());
    }

    void clearFacts() {
        facts.clear();
        cached.clear();
        addFacts(Map.of());
    }

    Tally tally() {
        return tally;
    }

    void count(Tally more) {
        tally = tally.plus(more);
    }

    /** Whether it failed or was unreachable in an earlier play, and so sits out the rest. */
    boolean dropped() {
        return dropped;
    }

    void setDropped(boolean value) {
        dropped = value;
    }
}
