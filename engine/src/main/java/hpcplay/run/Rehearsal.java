package hpcplay.run;

import hpcplay.host.Command;
import hpcplay.host.Foresight;
import hpcplay.host.Host;
import hpcplay.host.Identity;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.Documents;
import hpcplay.template.Templar;
import hpcplay.transport.Account;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Plans one host's coming module calls to learn what they will ask. It uses the variables as they are now, so a
 * question may be one that is never put; nothing else comes of it. It ends at the first call after which no answer
 * would be trusted.
 */
final class Rehearsal {
    /** Skipped calls cost time too. */
    private static final int LOOKS_PER_CALL = 4;

    private final Assignment assignment;
    private final Services services;
    private final Journal.Site site;
    private final Host listener;
    private int callsLeft;
    private int looksLeft;

    /** Whether all calls of the task in hand could be planned. */
    private boolean whole;

    /** Only calls that reach the host as this site does are planned. */
    Rehearsal(Assignment assignment, Journal.Site site, Host listener, int calls) {
        this.assignment = assignment;
        this.services = assignment.services();
        this.site = site;
        this.listener = listener;
        this.callsLeft = calls;
        this.looksLeft = calls * LOOKS_PER_CALL;
    }

    /** Whether the task's calls may use, and ask for, the answers of others. */
    static boolean takesPart(Task task, TaskModule module) {
        return module.isRehearsed()
                && task.until().isEmpty()
                && task.retries().isEmpty()
                && Stream.of(Keyword.DELEGATE_TO, Keyword.TIMEOUT)
                        .allMatch(keyword -> task.scope().setting(keyword).isEmpty())
                && task.written().get("async").isEmpty();
    }

    /** Starts with the variables of each item that the running task has yet to do. */
    void run(List<Map<String, Value>> laterItems) {
        Task running = assignment.task();
        if (!goesOn()) return;
        if (laterItems.isEmpty() || unlessTooEarly(() -> calls(running, variables(running), laterItems)))
            assignment.agenda().visit(task -> goesOn() && task(task));
    }

    private boolean goesOn() {
        return callsLeft > 0 && looksLeft > 0;
    }

    /** Says whether to go on. */
    private boolean task(Task task) {
        TaskModule module = moduleOf(task);
        if (!module.isRehearsed() && !module.changesHosts() && !task.action().isInclude()) return true;
        if (!services.options().tags().selects(task.tags())) return true;
        Rehearsed rehearsed = assignment.host().rehearsed();
        Optional<Boolean> before = rehearsed.find(task);
        if (before.isPresent()) return before.get();
        whole = true;
        boolean leadsOn = unlessTooEarly(() -> allCalls(task, module));
        if (whole) rehearsed.add(task, leadsOn);
        return leadsOn;
    }

    /** What cannot be planned yet is passed over. If something is wrong with it, that is for its own turn to tell. */
    private boolean unlessTooEarly(BooleanSupplier part) {
        try {
            return part.getAsBoolean();
        } catch (Foresight.Cut asked) {
            return true;
        } catch (RuntimeException needsWhatComesFirst) {
            whole = false;
            return true;
        }
    }

    private boolean allCalls(Task task, TaskModule module) {
        Evaluation variables = variables(task);
        if (task.loop().isEmpty()) return call(task, variables);
        return LoopItems.of(task.loop().get(), task, module.spec(), variables)
                .map(loop -> calls(task, variables, loop.bindingsFrom(0)))
                .orElse(true);
    }

    private Evaluation variables(Task task) {
        return assignment.precedence().forRehearsing(task).on(assignment.host());
    }

    private boolean calls(Task task, Evaluation variables, List<Map<String, Value>> items) {
        for (Map<String, Value> item : items) {
            whole &= goesOn();
            if (!goesOn() || !unlessTooEarly(() -> call(task, variables.with(item)))) return false;
        }
        return true;
    }

    private boolean call(Task task, Evaluation variables) {
        looksLeft--;
        if (!variables.all(task.scope().conditions()).equals(Value.TRUE)) return true;
        if (!takesPart(task, moduleOf(task))) return false;
        callsLeft--;
        Account account = new Addressing(site.host(), variables, variables, services).account();
        if (!account.equals(site.account()) || !runsACommand(task, variables)) return true;
        if (services.journal().needsIdentity(site)) askIdentity();
        return false;
    }

    private boolean runsACommand(Task task, Evaluation variables) {
        TaskModule module = moduleOf(task);
        boolean noLog = variables.flag(Keyword.NO_LOG).orElse(false);
        Documents documents = services.loader().documents();
        Optional<Step> step = new TaskArguments(task, module.spec(), variables, noLog, documents)
                .evaluate()
                .map(values -> new Arguments(module.spec(), values))
                .filter(arguments -> !arguments.unknown())
                .map(arguments -> module.plan(arguments, new Stage(listener, variables, documents, task)));
        return step.orElse(null) instanceof Step.Apply apply
                && apply.changes().stream().anyMatch(Command.class::isInstance)
                && !variables.flag(Keyword.CHECK_MODE).orElse(services.options().check());
    }

    private void askIdentity() {
        try {
            listener.prefetch(List.of(new Identity()));
        } catch (Foresight.Cut asked) {
            // That is all that was wanted.
        }
    }

    private TaskModule moduleOf(Task task) {
        return services.modules().get(task.action().module());
    }

    /** What a rehearsed module may use. */
    private record Stage(Host host, Evaluation variables, Documents documents, Task task) implements Context {
        @Override
        public Path source(String subfolder, String name) {
            return variables.searchPath().find(subfolder, name).orElseThrow(Foresight.Cut::new);
        }

        @Override
        public <T> T once(Object key, Supplier<T> work) {
            throw new Foresight.Cut();
        }

        @Override
        public Templar templar() {
            return variables.templar();
        }

        @Override
        public Origin origin() {
            return task.origin();
        }
    }
}
