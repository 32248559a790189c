package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.Wait;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Context;
import hpcplay.module.api.Job;
import hpcplay.module.api.Result;
import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The folder on a host in which a background job leaves its output and its end. As a question, it tells its state. */
record JobFolder(HostPath path) implements Observation<JobFolder.State> {
    /** The script and its input reach the job through pipes, so they are in no file and no process list. */
    private static final String START = """
            # start_job FOLDER SECONDS ABOUT SCRIPT [fed]
            start_job() {
              command -v timeout >/dev/null || { echo 'the host lacks the program timeout' >&2; exit 1; }
              job_input=$([ $# = 4 ] || cat; echo .)
              rm -rf -- "$1" && mkdir -p -- "${1%/*}" && mkdir -m 700 -- "$1" && printf '%s\\n' "$3" >"$1/about" ||
                { echo 'set ansible_async_dir to a folder that this account can write to' >&2; exit 1; }
              (
                trap '' HUP
                job_start=$(date +%s.%N)
                printf %s "${job_input%.}" | {
                  printf %s "$4" | timeout -s KILL "$2" sh -c 'eval "$(cat)" <&4 4<&-' >"$1/stdout" 2>"$1/stderr"
                } 4<&0
                echo "$? $job_start $(date +%s.%N)" >"$1/ending" && mv -- "$1/ending" "$1/end"
              ) </dev/null >/dev/null 2>&1 &
            }""";

    private static final int KILLED = 137;
    private static final Duration TIME_TO_END = Duration.ofSeconds(10);

    sealed interface State {}

    record Absent() implements State {}

    record Running() implements State {}

    /** A dry run has only pretended to start it. */
    record Predicted(Duration limit) implements State {}

    record Ended(Result result, Duration limit) implements State {}

    static JobFolder of(String id, Context context) {
        if (!id.matches("\\w[\\w.]*"))
            throw new HostFailure("'" + id + "' is no job's id; give a task's ansible_job_id");
        Value folder = context.templar().evaluate("ansible_async_dir | default('~/.ansible_async')", context.origin());
        return new JobFolder(HostPath.written(PythonText.str(Values.reveal(folder)), context.host())
                .resolve(id));
    }

    /** The command that starts the given one in the background. */
    Command start(Command command, Job job, Verdict verdict) {
        Map<String, Object> about = new LinkedHashMap<>();
        about.put("limit", job.limit().toSeconds());
        about.put("secret", job.secret());
        about.put("strip", verdict.strip());
        if (!job.secret()) {
            about.put("cmd", verdict.base().get("cmd").orElseThrow());
            about.put("program", verdict.program());
            about.put("directory", verdict.directory());
        }
        Shell script = Shell.of("start_job")
                .arg(path)
                .arg(job.limit().toSeconds())
                .arg(Json.write(Values.from(about)))
                .arg(command.script().text())
                .flag("fed", command.stdin().isPresent())
                .using(START);
        return new Command(
                        command.kind(),
                        script,
                        command.stdin(),
                        List.of(),
                        List.of(),
                        command.description(),
                        command.replay())
                .causing(this, new Predicted(job.limit()));
    }

    /** Makes a stored script wait where the run found the job ended, and stop if it fails where the run's did not. */
    Wait awaitEnd(Duration limit, boolean mustSucceed) {
        Shell probe = Shell.script("read -r status rest 2>/dev/null <{}", path.resolve("end"));
        if (mustSucceed) {
            probe = Shell.script(
                    "{} && { [ \"$status\" = 0 ] || { echo {} >&2; exit {}; }; }",
                    probe,
                    "the job failed; its output is in " + path,
                    Wait.HOPELESS);
        }
        return new Wait(
                probe,
                Duration.ZERO,
                Duration.ofSeconds(1),
                limit.plus(TIME_TO_END),
                "the job in " + path + " never ended");
    }

    Command erase() {
        // A folder without the note is not a job's.
        return Command.of(
                        Command.Kind.BOUNDED, Shell.script("[ ! -f {} ] || rm -rf -- {}", path.resolve("about"), path))
                .causing(this, new Absent());
    }

    @Override
    public Shell script() {
        return Shell.script(
                "cd -- {} 2>/dev/null && cat about || exit\n[ ! -e end ] || { cat end stdout; cat stderr >&2; }", path);
    }

    @Override
    public boolean holdsUserOutput() {
        return true;
    }

    @Override
    public State parse(Reply reply) {
        String[] parts = reply.stdout().split("\n", 3);
        if (parts.length < 3) return reply.succeeded() ? new Running() : new Absent();
        Map<String, Value> about =
                parts[0].startsWith("{") && Json.parse(parts[0]) instanceof Value.Dict note ? note.fields() : Map.of();
        String[] end = parts[1].split(" ", -1);
        if (!about.containsKey("limit") || !parts[1].matches("\\d{1,3}( \\d{1,12}\\.\\S*){2}")) {
            throw new HostFailure("the job's files in " + path + " are damaged");
        }
        Reply own = new Reply(
                Integer.parseInt(end[0]),
                LosslessText.encode(parts[2]),
                LosslessText.encode(reply.stderr()),
                reply.cut());
        return ended(about, new Outcome.Applied(own, instant(end[1]), instant(end[2])));
    }

    private static Ended ended(Map<String, Value> about, Outcome.Applied outcome) {
        Function<String, Value> noted = name -> about.getOrDefault(name, Value.of(Value.Secret.MASK));
        Duration limit = Duration.ofSeconds(Values.asLong(noted.apply("limit")).orElse(0L));
        Result result = new Verdict(
                        Result.ok().with("cmd", noted.apply("cmd")).with("msg", ""),
                        PythonText.str(noted.apply("program")),
                        PythonText.str(noted.apply("directory")),
                        noted.apply("strip").equals(Value.TRUE))
                .ran(outcome);
        if (outcome.reply().status() == KILLED
                && Duration.between(outcome.start(), outcome.end()).compareTo(limit) >= 0) {
            result = result.with("msg", "Timeout exceeded");
        }
        boolean secret = noted.apply("secret").equals(Value.TRUE);
        return new Ended(
                result.map(
                        (name, value) -> secret && name.startsWith("std") ? Values.secret(value) : value,
                        directive -> directive),
                limit);
    }

    /** BusyBox's date may not know nanoseconds. */
    private static Instant instant(String seconds) {
        String[] parts = seconds.split("\\.", 2);
        return Instant.ofEpochSecond(
                Long.parseLong(parts[0]), parts[1].matches("\\d{9}") ? Long.parseLong(parts[1]) : 0);
    }
}
