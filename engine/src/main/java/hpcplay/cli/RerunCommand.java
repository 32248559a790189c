package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.history.Invocation;
import hpcplay.history.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = RerunCommand.NAME, description = "Repeats a recorded run's command line, on today's files.")
final class RerunCommand implements Callable<Integer> {
    static final String NAME = "rerun";

    private final Surroundings surroundings;

    @Parameters(index = "0", paramLabel = "RUN", description = "A run's id, or 'last'.")
    private String run = "";

    @Parameters(index = "1..*", paramLabel = "FLAG", description = "Further flags for the run, such as --dry-run.")
    private List<String> flags = new ArrayList<>();

    @Mixin
    private StateOption state = new StateOption();

    RerunCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        History history = state.history(surroundings);
        Summary summary = history.find(run).summary();
        Invocation call = summary.invocation();
        if (summary.rollbackOf().isPresent()) {
            throw new UsageException("run " + summary.id() + " was a " + summary.subject() + "; 'hpcplay rerun "
                    + summary.rollbackOf().get() + "' repeats that run");
        }
        if (call.withholds()
                && flags.stream().noneMatch(flag -> flag.startsWith("-e") || flag.startsWith("--extra-vars"))) {
            throw new UsageException(
                    "the run had -e variables that were not stored, because they may be secret; pass them again");
        }
        summary.inputs().stream()
                .filter(Summary.Input::hasChanged)
                .forEach(input -> surroundings.warn(input.path() + " has changed since that run"));

        List<String> words = new ArrayList<>(List.of(PlayCommand.NAME));
        words.addAll(call.playbooks());
        call.repeatable().forEach(option -> words.add(option.word()));
        words.addAll(flags);
        Map<String, String> settings = new HashMap<>(call.settings());
        settings.putIfAbsent(Invocation.RECORDED_CONFIG, "none");
        settings.put("HPCPLAY_STATE", history.folder().toString());
        settings.put("ANSIBLE_ROLES_PATH", String.join(":", call.rolesPath()));
        return Main.run(words, surroundings.with(settings));
    }
}
