package hpcplay.run;

import hpcplay.host.Disturbances;
import hpcplay.module.api.Directive;
import hpcplay.playbook.Item;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Play;
import hpcplay.playbook.Task;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts of hosts that a play would have gathered, had they been up and inside {@code --limit}. They are fetched
 * when {@code hostvars} is first asked for one, or else remembered from an earlier run. Threads may share this.
 */
final class AbsentFacts implements AutoCloseable {
    /** A template that has needed this many hosts is taken to go through them all. */
    private static final int HOSTS_FETCHED_SINGLY = 3;

    /** Variables that look like facts, and are settings. */
    private static final Pattern SETTING = Pattern.compile(
            "ansible_(host|port|user|password|connection|timeout"
                    + "|private_key_file|host_key_checking|limit|.*_interpreter|(become|sudo|shell|async).*|ssh_(?!host_key_\\w+_public).*)");

    /** These may hold secrets that nothing marks. */
    private static final Set<String> NEVER_REMEMBERED = Set.of("env", "local");

    private record Gathering(Services services, Play play, Task task, boolean outsideLimit) {
        List<String> arguments() {
            return Stream.concat(task.action().arguments().values().stream(), task.scope().conditions().stream())
                    .map(node -> PythonText.str(node.value()))
                    .toList();
        }
    }

    private record Found(Map<String, Value> variables, Optional<String> warning) {}

    private final Map<String, List<Gathering>> gatherings = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Found>> found = new ConcurrentHashMap<>();
    private final ExecutorService threads;
    private CompletableFuture<?> stored = CompletableFuture.completedFuture(Optional.empty());

    /** A fetch gets no facts of other absent hosts, or two could wait for each other. */
    private static final ThreadLocal<Boolean> FETCHING = ThreadLocal.withInitial(() -> false);

    AbsentFacts(int forks) {
        threads = Executors.newFixedThreadPool(forks);
    }

    /** Notes how the play gathers the facts of the hosts that its pattern selects. */
    void expect(PlayHosts hosts) {
        Play play = hosts.play();
        List<Task> tasks = Stream.concat(
                        hosts.gathersFacts() ? Stream.of(play.gathering()) : Stream.<Task>of(),
                        play.stages().stream().flatMap(AbsentFacts::setupTasks))
                .toList();
        Set<String> chosen = Set.copyOf(hosts.names());
        for (String name : hosts.withoutLimit()) {
            tasks.forEach(task -> add(name, new Gathering(hosts.services(), play, task, !chosen.contains(name))));
        }
    }

    /** Many plays gather alike, and one fetch does for them all. */
    private void add(String host, Gathering gathering) {
        List<Gathering> known = gatherings.getOrDefault(host, List.of());
        if (known.stream().anyMatch(other -> other.arguments().equals(gathering.arguments()))) return;
        gatherings.put(host, Stream.concat(known.stream(), Stream.of(gathering)).toList());
        found.remove(host);
    }

    private static Stream<Task> setupTasks(List<? extends Item> items) {
        return items.stream().flatMap(item -> {
            if (item instanceof Item.Block block) return setupTasks(block.body());
            if (item instanceof Item.RoleTasks role) return setupTasks(role.body());
            return Stream.of((Task) item)
                    .filter(task -> isSetup(task)
                            && task.scope().setting(Keyword.DELEGATE_TO).isEmpty());
        });
    }

    static boolean isSetup(Task task) {
        return List.of("setup", "gather_facts").contains(task.action().module());
    }

    /** Stores the facts, without holding up the run. */
    synchronized void remember(Memory memory, Memory.HostId host, Map<String, Value> facts) {
        Map<String, Value> open = new LinkedHashMap<>(facts);
        open.keySet().removeAll(NEVER_REMEMBERED);
        open.values().removeIf(value -> Values.containsSecret(value) || Values.containsUnknown(value));
        stored = stored.thenRunAsync(() -> memory.remember(host, open));
    }

    /** A layer of variables that stands in for the facts of an absent host. It lists nothing. */
    Optional<Map<String, Value>> standIn(HostState host) {
        if (FETCHING.get() || !isAbsent(host)) return Optional.empty();
        return Optional.of(new AbstractMap<>() {
            @Override
            public @Nullable Value get(Object key) {
                boolean isFact = key instanceof String name
                        && name.startsWith("ansible_")
                        && !SETTING.matcher(name).matches();
                return isFact ? variablesOf(host).get(key) : null;
            }

            @Override
            public Set<Entry<String, Value>> entrySet() {
                return Set.of();
            }
        });
    }

    private boolean isAbsent(HostState host) {
        List<Gathering> planned = gatherings.get(host.name());
        if (planned == null || host.hasFacts()) return false;
        return planned.get(0).outsideLimit() || host.dropped() || host.wasUnreachable();
    }

    private Map<String, Value> variablesOf(HostState host) {
        Services services = gatheringsOf(host).get(0).services();
        if (found.size() == HOSTS_FETCHED_SINGLY && !found.containsKey(host.name())) {
            List<HostState> absent = gatherings.keySet().stream()
                    .map(services.hosts()::state)
                    .filter(this::isAbsent)
                    .toList();
            for (HostState other : absent) {
                var unused = start(other);
            }
        }
        Found facts = start(host).join();
        facts.warning().ifPresent(text -> services.events().accept(new Event.Warning(text)));
        return facts.variables();
    }

    private CompletableFuture<Found> start(HostState host) {
        return found.computeIfAbsent(host.name(), name -> CompletableFuture.supplyAsync(() -> find(host), threads));
    }

    private Found find(HostState host) {
        FETCHING.set(true);
        HostState copy = new HostState(host.name(), false, new Disturbances());
        for (Gathering gathering : gatheringsOf(host)) {
            Precedence precedence = new Precedence(
                    gathering.services(),
                    Batch.empty(gathering.play()),
                    gathering.task().scope());
            Memory memory = gathering.services().memory();
            Memory.HostId id = Addressing.identify(host, precedence);
            Optional<Execution> fetched =
                    host.wasUnreachable() ? Optional.empty() : Optional.of(fetch(gathering, precedence, host));
            if (fetched.filter(Execution::succeeded).isEmpty()) {
                String reason = fetched.flatMap(execution -> execution.result().get("msg"))
                        .map(PythonText::str)
                        .orElse("it is unreachable");
                return recall(memory.facts(id), copy, reason);
            }
            for (Directive directive : fetched.get().result().directives()) {
                if (!(directive instanceof Directive.GatheredFacts gathered)) continue;
                copy.addFacts(gathered.facts());
                remember(memory, id, gathered.facts());
            }
        }
        return new Found(copy.factVariables(), Optional.empty());
    }

    private static Execution fetch(Gathering gathering, Precedence precedence, HostState host) {
        Turn turn = new Turn(0, "Gathering Facts", Optional.empty());
        Assignment assignment = new Assignment(
                gathering.services(),
                precedence,
                gathering.task(),
                turn,
                host,
                Optional.empty(),
                false,
                Agenda.NOTHING);
        return gathering
                .services()
                .vigil()
                .during(turn, host.name(), new TaskRun(assignment)::run)
                .summary();
    }

    private static Found recall(Optional<Memory.Facts> remembered, HostState copy, String reason) {
        remembered.ifPresent(facts -> copy.addFacts(facts.values()));
        String remedy = remembered
                .map(facts -> "using those of " + facts.gathered().truncatedTo(ChronoUnit.SECONDS))
                .orElse("no earlier run has seen them");
        return new Found(
                copy.factVariables(),
                Optional.of("cannot fetch the facts of " + copy.name() + " (" + reason + "); " + remedy));
    }

    private List<Gathering> gatheringsOf(HostState host) {
        return gatherings.getOrDefault(host.name(), List.of());
    }

    @Override
    public synchronized void close() {
        threads.shutdownNow();
        stored.join();
    }
}
