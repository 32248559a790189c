package hpcplay.run;

import hpcplay.inventory.Inventory;
import hpcplay.inventory.InventorySources;
import hpcplay.module.Modules;
import hpcplay.playbook.Item;
import hpcplay.playbook.Loader;
import hpcplay.playbook.Play;
import hpcplay.playbook.StartingPoint;
import hpcplay.playbook.Strategy;
import hpcplay.transport.Connections;
import hpcplay.transport.Prompt;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Runs plays one after another, and tells what happens through events. */
public final class Runner implements AutoCloseable {
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private Services services;

    /** Present until a batch has begun there. */
    private Optional<StartingPoint> start = Optional.empty();

    /** Events may come from any thread. */
    public Runner(
            RunOptions options,
            Loader loader,
            Modules modules,
            InventorySources inventory,
            Memory memory,
            Prompt terminal,
            Consumer<Event> events) {
        Interruption interruption = new Interruption();
        Vigil vigil = new Vigil(events);
        Prompt prompt = new RunPrompt(terminal, vigil, interruption);
        Connections connections = new Connections(prompt);
        this.services = new Services(
                options,
                loader,
                modules,
                connections,
                prompt,
                new Hosts(inventory, loader.documents(), options.check()),
                Executors.newFixedThreadPool(options.forks()),
                Journal.NONE,
                memory,
                new Arrears(memory, events),
                new AbsentFacts(options.forks()),
                new RunLocks(connections, interruption, events),
                vigil,
                interruption,
                new AtomicInteger(),
                events);
    }

    /** A play's name and hosts, as far as they are known without running anything. */
    public record Preview(String name, List<String> hosts) {}

    public Preview preview(Play play) {
        PlayHosts hosts = PlayHosts.of(services, Interview.withDefaults(play));
        return new Preview(hosts.name(), hosts.names());
    }

    /**
     * Reads every host's variable files, so that a mistake in one is found before any host is touched. It gives each
     * layer of the inventory's variables once.
     */
    public List<Map<String, Value>> readVariables(List<Play> plays) {
        Set<Map<String, Value>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Map<String, Value>> layers = new ArrayList<>();
        for (Play play : plays) {
            for (String host : services.hosts().inventory().hostsIn(Inventory.ALL)) {
                services.hosts().inventoryVariables(host, play.scope().playbookFolder()).stream()
                        .filter(seen::add)
                        .forEach(layers::add);
            }
        }
        return layers;
    }

    /** Tells what a variable would be on a host, in the tasks of these plays. It reaches no host. */
    public Explanation explain(String variable, String host, List<Play> plays) {
        return new Explainer(services, variable, services.hosts().state(host)).explain(plays);
    }

    /** Makes the run pass over all tasks before the one of this name, which must be in one of the plays. */
    public void startAt(String task, List<Play> plays) {
        start = Optional.of(new StartingPoint(task, services.options().tags()));
        start.get().requireIn(plays);
    }

    /** Lets the tasks that are running end, and starts no other. False if that was asked for before. */
    public boolean interrupt() {
        if (!services.interruption().request()) return false;
        services.events().accept(new Event.Interrupted());
        services.vigil().tell();
        return true;
    }

    /** The run stops early if a batch loses all its hosts, and by {@link Interruption.Stopped} if it is interrupted. */
    public Recap run(List<Play> plays, Journal journal) {
        services = services.with(journal);
        services.arrears().begin(plays);
        var unused = clock.scheduleWithFixedDelay(services.vigil()::tick, 1, 1, TimeUnit.SECONDS);
        try {
            for (Play play : plays) {
                if (start.isPresent() && start.get().rest(play).isEmpty()) continue;
                if (!play(new Interview(services).hold(play))) break;
            }
            return services.hosts().recap();
        } finally {
            services.arrears().tellWhatRemains();
            services.events().accept(new Event.RunEnded(services.hosts().recap().tallies()));
        }
    }

    private boolean play(Play play) {
        PlayHosts chosen = PlayHosts.of(services, play);
        services.absentFacts().expect(chosen);
        List<HostState> hosts =
                chosen.names().stream().map(services.hosts()::state).toList();
        if (hosts.stream().allMatch(HostState::dropped)) {
            services.events().accept(new Event.PlayStarted(chosen.name()));
            services.events().accept(new Event.NoHostsMatched());
        }
        // Hosts that failed in an earlier play keep their places, so that the others stay in the same batches.
        for (List<HostState> places : chosen.batches(hosts)) {
            List<HostState> part =
                    places.stream().filter(host -> !host.dropped()).toList();
            if (part.isEmpty()) continue;
            services.events().accept(new Event.PlayStarted(chosen.name()));
            // As in Ansible, later batches get the whole play: the run that is resumed never reached them.
            Play rest = start.flatMap(point -> point.rest(play)).orElse(play);
            start = Optional.empty();
            Batch batch = new Batch(rest, chosen.name(), hosts, members(play, part));
            batch(batch, chosen);
            batch.members().stream()
                    .filter(Member::isLost)
                    .forEach(member -> member.host().setDropped(true));
            if (batch.members().stream().allMatch(Member::isLost)) return false;
            if (batch.playEnded()) break;
        }
        return true;
    }

    private List<Member> members(Play play, List<HostState> hosts) {
        Precedence precedence = new Precedence(services, Batch.empty(play), play.scope());
        return hosts.stream()
                .map(host -> new Member(host, services.arrears().of(play, Addressing.identify(host, precedence))))
                .toList();
    }

    private void batch(Batch batch, PlayHosts chosen) {
        // The operator may have been asked for something, and have done it.
        services.hosts().disturbances().sweep();
        Strategy strategy = batch.play()
                .setting("strategy")
                .map(name -> Strategy.named(chosen.evaluation().text(name), name.origin()))
                .orElse(Strategy.LINEAR);
        List<Member> members = batch.members();
        if (strategy == Strategy.LINEAR) {
            stages(batch, members, chosen);
            return;
        }
        int atOnce =
                strategy == Strategy.FREE ? members.size() : services.options().forks();
        batch.setFree().walk(members, atOnce, member -> stages(batch, List.of(member), chosen));
    }

    private void stages(Batch batch, List<Member> members, PlayHosts chosen) {
        Play play = batch.play();
        Walk walk = new Walk(services, batch, false, Optional.empty(), Agenda.NOTHING);
        boolean forced = play.setting("force_handlers")
                .flatMap(chosen.evaluation()::flag)
                .orElse(services.options().forceHandlers());
        if (chosen.gathersFacts()) walk.items(List.of(play.gathering()), members);
        for (List<Item> stage : play.stages()) {
            walk.items(stage, members);
            if (forced) Walk.always(members, () -> walk.flush(members));
            else walk.flush(members);
        }
        walk.finish(members);
    }

    @Override
    public void close() {
        clock.shutdownNow();
        services.threads().shutdownNow();
        services.absentFacts().close();
        services.locks().close();
        services.connections().close();
    }
}
