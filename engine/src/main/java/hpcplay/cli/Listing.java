package hpcplay.cli;

import hpcplay.playbook.Item;
import hpcplay.playbook.Play;
import hpcplay.playbook.TagFilter;
import hpcplay.playbook.Task;
import hpcplay.run.Runner;
import hpcplay.value.PythonText;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that describe a playbook instead of running it. */
final class Listing {
    @Option(
            names = "--syntax-check",
            description = "List all that is wrong or unsupported, in includes too, and run nothing.")
    private boolean syntax;

    @Option(names = "--list-hosts", description = "List each play's hosts and run nothing.")
    private boolean hosts;

    @Option(names = "--list-tasks", description = "List each play's tasks and run nothing.")
    private boolean tasks;

    @Option(names = "--list-tags", description = "List each play's tags and run nothing.")
    private boolean tags;

    boolean checksSyntax() {
        return syntax;
    }

    boolean wanted() {
        return syntax || lists();
    }

    boolean lists() {
        return hosts || tasks || tags;
    }

    List<String> lines(List<Play> plays, Runner runner, TagFilter filter) {
        List<String> lines = new ArrayList<>();
        if (!lists()) return lines;
        int number = 0;
        for (Play play : plays) {
            Runner.Preview preview = runner.preview(play);
            lines.add("\n  play #" + ++number + ": " + preview.name());
            if (hosts) {
                lines.add("    hosts (" + preview.hosts().size() + "):");
                preview.hosts().forEach(host -> lines.add("      " + host));
            }
            List<Task> all = play.stages().stream()
                    .flatMap(stage -> Item.tasksIn(stage).stream())
                    .toList();
            if (tasks) {
                lines.add("    tasks:");
                all.stream()
                        .filter(task -> filter.selects(task.tags()))
                        .forEach(task -> lines.add("      " + describe(task)));
            }
            if (tags)
                lines.add("    TASK TAGS: "
                        + all.stream()
                                .flatMap(task -> task.tags().stream())
                                .distinct()
                                .sorted()
                                .toList());
        }
        return lines;
    }

    private static String describe(Task task) {
        return task.title(name -> PythonText.str(name.value())) + "\tTAGS: " + task.tags();
    }
}
