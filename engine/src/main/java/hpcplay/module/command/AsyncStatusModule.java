package hpcplay.module.command;

import hpcplay.host.Wait;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Job;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tells how a job stands that a task with {@code async} started, or removes what it left. */
public final class AsyncStatusModule implements TaskModule {
    private enum Mode {
        STATUS,
        CLEANUP
    }

    private static final Parameter<String> ID =
            Parameter.text("jid", "The task's ansible_job_id.").required();
    private static final Parameter<Mode> MODE = Parameter.choice(
                    "mode", Mode.class, "Whether to ask, or to remove the job's files.")
            .orElse(Mode.STATUS);
    private static final ModuleSpec SPEC = ModuleSpec.of("async_status", "Asks after a background job.", ID, MODE);
    private static final Result SILENT = new Verdict(Result.ok(), "", "", false).withOutput(Result.ok(), "", "");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String id = arguments.get(ID);
        JobFolder folder = JobFolder.of(id, context);
        Optional<Result> inTask = context.endedJob(id);
        JobFolder.State state = context.host().observe(folder);
        boolean absent = state instanceof JobFolder.Absent;
        Function<Result, Result> located =
                result -> result.with("results_file", folder.path().toString());
        if (absent && inTask.isEmpty()) {
            return Step.done(
                    located.apply(Job.about(id, true, SILENT.failed(true).with("msg", "could not find job"))));
        }
        if (arguments.get(MODE) == Mode.CLEANUP) {
            Result erased = Job.about(id, false, SILENT)
                    .with("started", false)
                    .with("erased", folder.path().toString());
            return absent ? Step.done(erased) : new Step.Apply(List.of(folder.erase()), outcomes -> Step.done(erased));
        }
        if (inTask.isPresent()) return Step.done(inTask.get());
        if (state instanceof JobFolder.Ended ended) {
            return after(
                    folder.awaitEnd(ended.limit(), !ended.result().failed()),
                    located.apply(Job.about(id, true, ended.result())));
        }
        if (state instanceof JobFolder.Predicted predicted) {
            Result unknown = SILENT.with("rc", 0)
                    .map((name, value) -> name.equals("changed") ? Value.TRUE : Value.UNKNOWN, directive -> directive);
            return after(folder.awaitEnd(predicted.limit(), true), located.apply(Job.about(id, true, unknown)));
        }
        return Step.done(located.apply(Job.about(id, false, SILENT)));
    }

    private static Step after(Wait wait, Result result) {
        return new Step.Apply(List.of(wait), outcomes -> Step.done(result));
    }
}
