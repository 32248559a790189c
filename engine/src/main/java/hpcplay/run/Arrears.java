package hpcplay.run;

import static java.util.Objects.requireNonNull;

import hpcplay.playbook.Play;
import hpcplay.playbook.TagFilter;
import hpcplay.run.Memory.Debt;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** Hands the debts of earlier runs to the plays that they belong to, and tells the operator of them. */
final class Arrears {
    /** Plays of one name in one file are numbered. */
    private record PlayId(String playbook, String play) {}

    private final Memory memory;
    private final Consumer<Event> events;
    private final Map<Origin, PlayId> plays = new HashMap<>();
    private final Set<Memory.HostId> hosts = new HashSet<>();
    private final List<Debt> open = new ArrayList<>();

    Arrears(Memory memory, Consumer<Event> events) {
        this.memory = memory;
        this.events = events;
    }

    void begin(List<Play> all) {
        open.addAll(memory.debts());
        all.forEach(play -> plays.computeIfAbsent(play.written().origin(), origin -> identify(play)));
    }

    private PlayId identify(Play play) {
        Path file = Path.of(play.written().origin().file()).getFileName();
        String playbook = memory.nameOf(play.scope().playbookFolder().resolve(String.valueOf(file)));
        String name = PythonText.str(play.setting("name").orElse(play.hosts()).value());
        PlayId id = new PlayId(playbook, name);
        for (int number = 2; plays.containsValue(id); number++) id = new PlayId(playbook, name + " #" + number);
        return id;
    }

    /** The debt of a play that has been renamed since is offered to every play of its file. */
    Debts of(Play play, Memory.HostId host) {
        PlayId id = idOf(play);
        hosts.add(host);
        List<Debt> inherited = open.stream()
                .filter(debt -> debt.host().equals(host) && debt.playbook().equals(id.playbook()))
                .filter(debt -> isOf(play, debt) || !plays.containsValue(playOf(debt)))
                .toList();
        return new Debts(memory, new Debts.Account(id.playbook(), id.play(), host), inherited);
    }

    /** A task that notified in an earlier run does so again, so that its handlers run where they would have. */
    void resumeAt(Turn turn, List<Member> members, Handlers handlers) {
        announce(resume(members, (member, debt) -> debt.task().equals(turn.title()) && handlers.answer(debt, member)));
    }

    /** Takes up the debts whose tasks the play has not met. Under tags those may be for another run to finish. */
    void resumeRest(Play play, List<Member> members, Handlers handlers, TagFilter tags) {
        if (!tags.equals(TagFilter.NONE)) return;
        announce(resume(members, (member, debt) -> handlers.answer(debt, member)));
        List<Debt> orphans = new ArrayList<>();
        members.forEach(member -> orphans.addAll(member.debts().resume(debt -> isOf(play, debt))));
        open.removeAll(orphans);
        hostsByNotification(orphans)
                .forEach((notification, names) -> events.accept(new Event.Warning("an earlier run notified '"
                        + notification + "' on " + NodeSet.fold(names)
                        + ", but the play has no such handler now; do its work by hand if it is still needed")));
    }

    /** Says what this run leaves undone on its hosts. */
    void tellWhatRemains() {
        List<Debt> remaining = memory.debts().stream()
                .filter(debt -> hosts.contains(debt.host()))
                .filter(debt ->
                        plays.values().stream().anyMatch(id -> id.playbook().equals(debt.playbook())))
                .toList();
        hostsByNotification(remaining)
                .forEach((notification, names) -> events.accept(new Event.Warning("the handler '" + notification
                        + "' has yet to run on " + NodeSet.fold(names)
                        + "; the next run does that, unless you remove its note from "
                        + memory.placeOfDebts())));
    }

    private List<Debt> resume(List<Member> members, BiPredicate<Member, Debt> test) {
        List<Debt> resumed = new ArrayList<>();
        for (Member member : members) {
            for (Debt debt : member.debts().resume(each -> test.test(member, each))) {
                member.notifications().add(debt.notification());
                resumed.add(debt);
            }
        }
        open.removeAll(new HashSet<>(resumed));
        return resumed;
    }

    private void announce(List<Debt> resumed) {
        hostsByNotification(resumed)
                .forEach((notification, names) -> events.accept(new Event.Notice("pending: [" + NodeSet.fold(names)
                        + "] an earlier run notified the handler '" + notification + "' and ended before it had run")));
    }

    private static Map<String, Set<String>> hostsByNotification(List<Debt> debts) {
        Map<String, Set<String>> names = new TreeMap<>();
        debts.forEach(debt -> names.computeIfAbsent(debt.notification(), key -> new TreeSet<>())
                .add(debt.host().name()));
        return names;
    }

    private boolean isOf(Play play, Debt debt) {
        return playOf(debt).equals(idOf(play));
    }

    private PlayId idOf(Play play) {
        return requireNonNull(plays.get(play.written().origin()));
    }

    private static PlayId playOf(Debt debt) {
        return new PlayId(debt.playbook(), debt.play());
    }
}
