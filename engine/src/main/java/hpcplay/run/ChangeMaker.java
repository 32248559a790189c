package hpcplay.run;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.FileBatch;
import hpcplay.host.Machine;
import hpcplay.host.Outcome;
import hpcplay.host.WriteFile;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.playbook.Keyword;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes or predicts the changes of one module call, each under the journal's eyes. */
final class ChangeMaker {
    private final Assignment assignment;
    private final Services services;
    private final Addressing addressing;
    private final Evaluation evaluation;
    private final Confidence confidence;
    private final Supplier<Machine> machine;
    private final Supplier<Map<String, Value>> environment;
    private final boolean predicted;
    private final List<Difference> differences = new ArrayList<>();
    private boolean predictedCommand;

    ChangeMaker(
            Assignment assignment,
            Addressing addressing,
            Confidence confidence,
            Supplier<Machine> machine,
            Supplier<Map<String, Value>> environment,
            boolean predicted) {
        this.assignment = assignment;
        this.services = assignment.services();
        this.addressing = addressing;
        this.evaluation = addressing.task();
        this.confidence = confidence;
        this.machine = machine;
        this.environment = environment;
        this.predicted = predicted;
    }

    List<Difference> differences() {
        return differences;
    }

    /** Whether a user's command was predicted, and so not run. */
    boolean predictedCommand() {
        return predictedCommand;
    }

    /** Takes a module's steps to their end. */
    Result follow(Step first) {
        Step step = first;
        while (step instanceof Step.Apply apply) step = apply.next().apply(applyAll(apply.changes()));
        return step instanceof Step.Local local ? writeLocally(local) : ((Step.Done) step).result();
    }

    private Result writeLocally(Step.Local local) {
        differences.addAll(confidence.masked(List.of(local.difference())));
        if (predicted && services.options().check())
            services.hosts().unfetched().add(local.file());
        if (predicted) return local.predicted();
        try {
            return local.work().get();
        } finally {
            assignment.host().lookout().sweep();
        }
    }

    private List<Outcome> applyAll(List<? extends Change> planned) {
        List<Outcome> outcomes = new ArrayList<>();
        if (predicted || planned.stream().anyMatch(confidence::isSecret)) {
            planned.forEach(change -> outcomes.add(apply(change)));
            return outcomes;
        }
        for (List<Change> run : FileBatch.runs(planned))
            outcomes.addAll(Collections.nCopies(run.size(), run.size() == 1 ? apply(run.get(0)) : applyTogether(run)));
        return outcomes;
    }

    private Outcome apply(Change planned) {
        Change change = confidence.marked(planned);
        Map<String, Value> variables = change instanceof Command ? environment.get() : Map.of();
        if (change instanceof Command command)
            predictedCommand |= predicted && command.kind() == Command.Kind.ARBITRARY;
        List<Difference> shown = confidence.differences(change);
        differences.addAll(shown);
        Function<Change, Outcome> making =
                made -> machine.get().apply(made instanceof Command command ? command.within(variables) : made);
        // A real run's record has no place for what 'check_mode: true' only pretends.
        if (predicted && !services.options().check()) return making.apply(change);
        boolean diffForbidden = evaluation.flag(Keyword.DIFF).equals(Optional.of(false));
        Journal.Intent intent =
                intent(addressing.site(), change, diffForbidden ? Secrecy.withoutLines(shown) : shown, variables);
        return owing(intent, () -> services.journal().apply(intent, machine.get(), making));
    }

    /** The record has the content of these new files, so their lines are worked out only for a diff that is shown. */
    private Outcome applyTogether(List<Change> changes) {
        boolean withLines =
                evaluation.flag(Keyword.DIFF).orElse(services.options().diff());
        Journal.Site site = addressing.site();
        List<Journal.Intent> intents = new ArrayList<>();
        for (Change change : changes) {
            List<Difference> shown =
                    change instanceof WriteFile file && !withLines ? file.notes() : confidence.differences(change);
            differences.addAll(shown);
            intents.add(intent(site, change, shown, Map.of()));
        }
        return owing(intents.get(0), () -> services.journal().applyTogether(intents, machine.get()));
    }

    private Journal.Intent intent(
            Journal.Site site, Change change, List<Difference> shown, Map<String, Value> variables) {
        return new Journal.Intent(
                assignment.turn(),
                assignment.host().name(),
                site,
                change,
                shown,
                variables,
                confidence.secretOf(change));
    }

    private Outcome owing(Journal.Intent intent, Supplier<Outcome> making) {
        if (assignment.debts().isEmpty() || assignment.task().neverChanges()) return making.get();
        return assignment.debts().get().around(intent, Notifications.foreseen(evaluation), making);
    }
}
