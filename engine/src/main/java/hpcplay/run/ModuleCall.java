package hpcplay.run;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Foresight;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.PredictedMachine;
import hpcplay.host.Prediction;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Job;
import hpcplay.module.api.Operator;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.Documents;
import hpcplay.source.Inputs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.transport.OutputLimit;
import hpcplay.transport.TransportException;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a module: evaluates its arguments, and applies or predicts the changes that it plans. */
final class ModuleCall implements Context {
    private final Assignment assignment;
    private final Services services;
    private final Task task;
    private final TaskModule module;
    private final Evaluation evaluation;
    private final Addressing addressing;
    private final List<Map<String, Value>> laterItems;
    private final Prediction prediction;
    private final boolean predicted;
    private final TaskArguments written;
    private final Confidence confidence;
    private final Uncertainty uncertainty;
    private final Optional<Async> async;
    private final Instant began = Instant.now();
    private final ChangeMaker changes;
    private Map<String, Value> environment = Map.of();
    private @Nullable LiveMachine live;
    private @Nullable Machine machine;

    ModuleCall(Assignment assignment, Addressing addressing, List<Map<String, Value>> laterItems) {
        this.laterItems = laterItems;
        this.assignment = assignment;
        this.services = assignment.services();
        this.task = assignment.task();
        this.module = services.modules().get(task.action().module());
        this.evaluation = addressing.task();
        this.addressing = addressing;
        HostState target = services.hosts().state(addressing.host());
        this.prediction = target.prediction();
        this.predicted =
                evaluation.flag(Keyword.CHECK_MODE).orElse(services.options().check());
        boolean noLog = evaluation.flag(Keyword.NO_LOG).orElse(false);
        this.written = new TaskArguments(task, module.spec(), evaluation, noLog, documents());
        this.async = Async.of(task, evaluation);
        this.uncertainty = new Uncertainty(assignment, addressing, module, prediction, predicted);
        this.confidence = new Confidence(this::machine, target.secretFiles(), noLog);
        this.changes = new ChangeMaker(assignment, addressing, confidence, this::machine, this::environment, predicted);
    }

    Execution run() {
        Result result = result();
        Execution execution = confidence.guard(Execution.of(result, changes.differences()), environment);
        return async.map(job -> asJob(execution, job)).orElse(execution);
    }

    /** Work that was not left running on the host has ended by now, and its result is kept for async_status. */
    private Execution asJob(Execution execution, Async job) {
        boolean detached = execution.result().get("ansible_job_id").isPresent();
        boolean notStarted =
                !job.waits() && module.detaches() && execution.result().failed();
        Execution.Status status = execution.status();
        if (detached || notStarted || status == Execution.Status.UNREACHABLE || status == Execution.Status.UNKNOWN)
            return execution;
        Result kept = (written.noLog() ? Secrecy.hidden(execution) : execution).result();
        services.hosts().state(addressing.host()).endedJobs().put(job.id(), Job.about(job.id(), true, kept));
        return execution.with(job.reported(execution.result()));
    }

    Execution judged(Execution verdict) {
        return changes.predictedCommand() ? uncertainty.ofUnrunCommand(verdict) : verdict;
    }

    Result unplanned(String what) {
        return uncertainty.unplanned(what);
    }

    private Result result() {
        try {
            Optional<Map<String, Value>> values = written.evaluate();
            if (values.isEmpty()) return unplanned("its arguments");
            Arguments arguments = new Arguments(module.spec(), values.get());
            confidence.given(module.spec(), arguments, values.get());
            boolean wouldApplyUnknown = !predicted
                    && module.changesHosts()
                    && values.get().values().stream().anyMatch(Values::containsUnknown);
            if (arguments.unknown() || wouldApplyUnknown) return unplanned("its arguments");
            if (!sharesAFile()) return carryOut(arguments);
            synchronized (services.hosts().state(addressing.host())) {
                return carryOut(arguments);
            }
        } catch (HostFailure e) {
            return uncertainty.ofFailure(e);
        } catch (UncheckedIOException e) {
            return Result.failure(String.valueOf(e.getMessage()));
        } catch (TransportException e) {
            if (e.outcomeUnknown()) warnOfUnknownOutcome(e.kind());
            Optional<Async> overdue = async.filter(job -> !Instant.now().isBefore(began.plus(job.limit())));
            if (e.kind() == TransportException.Kind.TIMED_OUT && overdue.isPresent())
                return overdue.get().timedOut();
            boolean toCome = e.kind() == TransportException.Kind.SUDO_FAILED && uncertainty.accountIsToCome();
            return toCome ? unplanned("the account that it runs as") : Execution.resultOf(e);
        }
    }

    /** An answer that was asked well ahead may say that all is well. A change or a failure rests on fresh ones. */
    private Step plan(Arguments arguments) {
        try {
            Step step = module.plan(arguments, this);
            boolean harmless = step instanceof Step.Done done ? !done.result().failed() : predicted;
            if (harmless || !forgetsOldAnswers()) return step;
        } catch (HostFailure e) {
            if (!forgetsOldAnswers()) throw e;
        }
        return module.plan(arguments, this);
    }

    private boolean forgetsOldAnswers() {
        return live != null && live.forgetIfOld();
    }

    /** The result alone would not do: retries, failed_when and no_log each hide its message. */
    private void warnOfUnknownOutcome(TransportException.Kind kind) {
        boolean mayRepeat = kind == TransportException.Kind.TIMED_OUT
                && (task.retries().isPresent() || !task.until().isEmpty());
        services.events()
                .accept(new Event.Warning("%s: outcome unknown: the task at %s was cut short%s"
                        .formatted(addressing.host(), task.origin(), mayRepeat ? "; its retries run it again" : "")));
    }

    /** Hosts that delegate edits to one host take turns, or each would write over what the others add. */
    private boolean sharesAFile() {
        return task.scope().setting(Keyword.DELEGATE_TO).isPresent() && module.editsAFile();
    }

    private Result carryOut(Arguments arguments) {
        Result result = changes.follow(plan(arguments));
        Optional<PredictedMachine> picture =
                machine instanceof PredictedMachine seen ? Optional.of(seen) : Optional.empty();
        return uncertainty.ofResult(result, changes.predictedCommand(), picture);
    }

    /** Made on first use, so that a task that needs no host needs no connection settings either. */
    private Machine machine() {
        if (machine == null) {
            Foresight foresight =
                    (listener, calls) -> new Rehearsal(assignment, addressing.site(), listener, calls).run(laterItems);
            live = new LiveMachine(
                    addressing.connection(),
                    addressing.account(),
                    limit().map(Instant.now()::plus),
                    OutputLimit.among(assignment.precedence().hostsInPlay()),
                    assignment.host().lookout(),
                    Optional.of(foresight).filter(unused -> Rehearsal.takesPart(task, module)));
            machine = predicted ? prediction.over(live) : live;
        }
        return machine;
    }

    private Optional<Duration> limit() {
        Optional<Duration> own = task.scope()
                .setting(Keyword.TIMEOUT)
                .flatMap(evaluation::seconds)
                .filter(timeout -> !timeout.isZero());
        return Stream.concat(own.stream(), async.map(Async::limit).stream()).min(Comparator.naturalOrder());
    }

    @Override
    public Operator operator() {
        return new Attendance(services, assignment.host().lookout(), predicted, limit().map(began::plus));
    }

    @Override
    public Lock lock(String path) {
        RunLocks locks = services.locks();
        return new Lock(
                predicted ? locks.holder(addressing.site(), path) : locks.take(addressing.site(), path), predicted);
    }

    @Override
    public Host host() {
        return confidence;
    }

    @Override
    public boolean hasSecret() {
        return confidence.hasSecret();
    }

    @Override
    public Path source(String subfolder, String name) {
        boolean secret = written.noLog() && !subfolder.equals("templates");
        SearchPath searchPath = (secret ? evaluation.forSecret() : evaluation).searchPath();
        if (isStillToBeFetched(searchPath.candidates(subfolder, name))) {
            prediction.noteUnplanned();
            throw HostFailure.missing("the content of '" + name + "', which an earlier task fetches");
        }
        Path found = searchPath
                .find(subfolder, name)
                .orElseThrow(() -> new HostFailure("there is no '" + name + "'; looked for "
                        + searchPath.candidates(subfolder, name).stream()
                                .map(path -> SourceFiles.origin(path).file())
                                .collect(joining(", "))));
        Inputs inputs = documents().inputs();
        if (once(found, () -> Inputs.below(found).anyMatch(file -> inputs.isPrivate(file) || Vault.isEncrypted(file))))
            confidence.readsPrivateFile();
        return found;
    }

    private boolean isStillToBeFetched(List<Path> places) {
        return services.hosts().unfetched().stream()
                .anyMatch(file -> places.stream()
                        .anyMatch(
                                place -> file.startsWith(place.toAbsolutePath().normalize())));
    }

    /** An earlier item or attempt may have changed what the work reads. */
    @Override
    public <T> T once(Object key, Supplier<T> work) {
        if (task.retries().isPresent() || !task.until().isEmpty()) return work.get();
        return assignment.precedence().backdrop().once(List.of(key, laterItems.size()), work);
    }

    @Override
    public Templar templar() {
        return (written.noLog() ? evaluation.forSecret() : evaluation).templar();
    }

    @Override
    public Documents documents() {
        return services.loader().documents();
    }

    @Override
    public Optional<Job> job() {
        return async.filter(job -> !job.waits())
                .map(job -> new Job(
                        job.id(),
                        job.limit(),
                        confidence.hasSecret()
                                || written.environment().values().stream().anyMatch(Values::containsSecret)));
    }

    @Override
    public Optional<Result> endedJob(String id) {
        return Optional.ofNullable(
                services.hosts().state(addressing.host()).endedJobs().get(id));
    }

    @Override
    public Map<String, Value> environment() {
        environment = written.environment();
        if (environment.values().stream().anyMatch(Values::containsUnknown)) {
            prediction.noteUnplanned();
            throw HostFailure.missing("its environment is known only after apply");
        }
        return environment;
    }

    @Override
    public Origin origin() {
        return task.origin();
    }
}
