package hpcplay.run;

import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.WriteFile;
import hpcplay.run.Memory.Debt;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The handlers that one host is owed in one play. A notification is written down before the change that causes it, and
 * struck out when its handlers have run, so that whatever ends this run, the next one knows.
 */
final class Debts {
    /** Whose debts these are. */
    record Account(String playbook, String play, Memory.HostId host) {
        Debt debt(String task, String notification) {
            return new Debt(playbook, play, host, task, notification);
        }
    }

    private final Memory memory;
    private final Account account;

    /** Left by earlier runs, and not taken up yet. */
    private final Set<Debt> inherited;

    /** Written down for the running task, which may yet turn out not to notify. */
    private final Set<Debt> foreseen = new HashSet<>();

    /** Left by a task that failed after it had changed something. */
    private final Set<Debt> stranded = new HashSet<>();

    /** Each with the positions of the handlers that it waits for; none until a flush has looked them up. */
    private final Map<Debt, Set<Integer>> notified = new HashMap<>();

    private volatile boolean mayHaveChanged;

    Debts(Memory memory, Account account, List<Debt> inherited) {
        this.memory = memory;
        this.account = account;
        this.inherited = new LinkedHashSet<>(inherited);
    }

    /** Makes a change that may cause these notifications. */
    Outcome around(Journal.Intent intent, List<String> notifications, Supplier<Outcome> making) {
        foresee(intent.turn(), notifications);
        boolean untouched = false;
        try {
            return making.get();
        } catch (HostFailure e) {
            // A write that fails, as for its 'validate', leaves the old file.
            untouched = intent.change() instanceof WriteFile;
            throw e;
        } finally {
            if (!untouched) mayHaveChanged = true;
        }
    }

    private synchronized void foresee(Turn turn, Collection<String> notifications) {
        for (String notification : notifications) {
            Debt debt = account.debt(turn.title(), notification);
            if (isWritten(debt)) continue;
            memory.owe(debt);
            foreseen.add(debt);
        }
    }

    synchronized void taskEnded(TaskReport report) {
        foresee(report.turn(), report.notifications());
        for (String notification : report.notifications()) {
            Debt debt = account.debt(report.turn().title(), notification);
            foreseen.remove(debt);
            notified.put(debt, new HashSet<>());
        }
        if (mayHaveChanged && !report.summary().succeeded()) stranded.addAll(foreseen);
        else foreseen.forEach(memory::forget);
        foreseen.clear();
        mayHaveChanged = false;
    }

    /** Takes up those of the earlier runs' debts that pass the test, and gives them. */
    synchronized List<Debt> resume(Predicate<Debt> test) {
        List<Debt> resumed = inherited.stream().filter(test).toList();
        resumed.forEach(inherited::remove);
        resumed.forEach(debt -> notified.put(debt, new HashSet<>()));
        return resumed;
    }

    synchronized void answered(String notification, Set<Integer> handlers) {
        notified.forEach((debt, waiting) -> {
            if (debt.notification().equals(notification)) waiting.addAll(handlers);
        });
    }

    synchronized void handlerRan(int position) {
        for (Debt debt : List.copyOf(notified.keySet())) {
            Set<Integer> waiting = notified.getOrDefault(debt, Set.of());
            if (!waiting.contains(position)) continue;
            waiting.remove(position);
            if (!waiting.isEmpty()) continue;
            notified.remove(debt);
            stranded.remove(debt);
            inherited.remove(debt);
            memory.forget(debt);
        }
    }

    /** The play has ended for the host as its author meant it to, so what it passed over is not owed. */
    synchronized void waive() {
        stranded.addAll(notified.keySet());
        stranded.stream().filter(debt -> !inherited.contains(debt)).forEach(memory::forget);
        stranded.clear();
        notified.clear();
    }

    private boolean isWritten(Debt debt) {
        return foreseen.contains(debt)
                || notified.containsKey(debt)
                || stranded.contains(debt)
                || inherited.contains(debt);
    }
}
