package hpcplay.module.system;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Operator;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Holds the run up for a time, or until the operator answers. It needs no host, so that one may be down meanwhile. */
public final class PauseModule implements TaskModule {
    private static final Parameter<Long> SECONDS = time("seconds", "Seconds to wait; at least one.");
    private static final Parameter<Long> MINUTES = time("minutes", "Minutes to wait.");
    private static final Parameter<String> PROMPT =
            Parameter.text("prompt", "What to ask; with a time, what to show meanwhile.");
    private static final Parameter<Boolean> ECHO = Parameter.bool(
                    "echo", "Show the answer as it is typed. An unseen answer is a secret.")
            .orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "pause", "Waits for a time, or for the operator's answer.", SECONDS, MINUTES, PROMPT, ECHO)
            .atMostOneOf(SECONDS, MINUTES);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Instant start = Instant.now();
        Result result = arguments
                .find(SECONDS)
                .or(() -> arguments.find(MINUTES).map(minutes -> minutes * 60))
                .map(seconds -> sleep(Math.max(1, seconds), arguments, context.operator()))
                .orElseGet(() -> ask(arguments, context.operator()));
        Instant stop = Instant.now();
        Duration taken = Duration.between(start, stop);
        boolean inSeconds = arguments.find(SECONDS).isPresent();
        double amount = Math.round(taken.toMillis() / (inSeconds ? 10.0 : 600.0)) / 100.0;
        return Step.done(result.with("rc", 0)
                .with("echo", arguments.get(ECHO))
                .with("start", TIME.format(start.atZone(ZoneId.systemDefault())))
                .with("stop", TIME.format(stop.atZone(ZoneId.systemDefault())))
                .with("delta", taken.toSeconds())
                .with("stdout", "Paused for " + amount + (inSeconds ? " seconds" : " minutes"))
                .with("stderr", ""));
    }

    private static Result sleep(long seconds, Arguments arguments, Operator operator) {
        if (operator.waitFor(Duration.ZERO)) {
            operator.tell("Pausing for " + seconds + " seconds"
                    + prompt(arguments).map(": "::concat).orElse(""));
            operator.waitFor(Duration.ofSeconds(seconds));
        }
        return Result.ok().with("user_input", "");
    }

    private static Result ask(Arguments arguments, Operator operator) {
        boolean echo = arguments.get(ECHO);
        String question = prompt(arguments).orElse("Press Enter to go on, or Ctrl+C to stop");
        Optional<Value> answer = operator.ask(question + (echo ? ":" : " (not shown):"), echo)
                .map(typed -> echo ? Value.of(typed) : Values.secret(Value.of(typed)));
        return answer.map(typed -> Result.ok().with("user_input", typed))
                .orElse(Result.ok()
                        .with("user_input", "")
                        .directing(new Directive.Warn("there is no terminal to ask on, so the run does not pause")));
    }

    /** It may quote a host, whose text must not steer the terminal. */
    private static Optional<String> prompt(Arguments arguments) {
        return arguments
                .find(PROMPT)
                .filter(text -> !text.isEmpty())
                .map(text -> arguments.isSecret(PROMPT) ? Value.Secret.MASK : text)
                .map(text -> text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", " "));
    }

    /** As in Ansible, a fraction is dropped. */
    private static Parameter<Long> time(String name, String help) {
        return Parameter.of(
                name,
                help,
                "a number of at most nine digits",
                value -> Optional.of(PythonText.str(value).strip())
                        .filter(text -> text.matches("-?\\d{1,9}(\\.\\d*)?"))
                        .map(text -> (long) Double.parseDouble(text)));
    }
}
