package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** {@code --start-at-task}: a task's name as written, with or without its role, or a pattern with wildcards. */
public record StartingPoint(String name, TagFilter tags) {
    private static final Pattern WILDCARD = Pattern.compile("(?s)\\[(!?)((?:\\w-\\w|\\w)+)]|.");

    /** Fails unless one of the plays has the task. */
    public void requireIn(List<Play> plays) {
        if (plays.stream().anyMatch(play -> rest(play).isPresent())) return;
        List<String> known = plays.stream()
                .flatMap(play -> play.stages().stream())
                .flatMap(stage -> Item.tasksIn(stage).stream())
                .flatMap(StartingPoint::names)
                .filter(other -> !other.equals(name))
                .toList();
        String suggestion = Spelling.suggestion(name, known);
        throw new InputException(
                Origin.of("--start-at-task"),
                "no task that would run is called '" + name + "'"
                        + (suggestion.isEmpty()
                                ? "; --list-tasks shows them, and those of includes do not count"
                                : suggestion));
    }

    /** The play from the task on, if it has the task. */
    public Optional<Play> rest(Play play) {
        return from(play.stages(), this::rest).map(play::withStages);
    }

    private Optional<List<Item>> rest(List<Item> items) {
        return from(items, this::rest);
    }

    private Optional<Item> rest(Item item) {
        if (item instanceof Item.RoleTasks role) {
            return rest(role.body()).map(body -> new Item.RoleTasks(role.identity(), role.repeatable(), body));
        }
        if (item instanceof Item.Block block) {
            return rest(block.body())
                    .<Item>map(body -> new Item.Block(body, block.rescue(), block.always()))
                    .or(() -> rest(block.always()).map(always -> new Item.Block(List.of(), List.of(), always)));
        }
        Task task = (Task) item;
        return Optional.of(item)
                .filter(unused -> tags.selects(task.tags()) && names(task).anyMatch(this::matches));
    }

    /** What is left of the first part that has the task, and all parts after it. */
    private static <T> Optional<List<T>> from(List<T> parts, Function<T, Optional<T>> rest) {
        for (int i = 0; i < parts.size(); i++) {
            Optional<T> first = rest.apply(parts.get(i));
            if (first.isEmpty()) continue;
            return Optional.of(
                    Stream.concat(first.stream(), parts.stream().skip(i + 1L)).toList());
        }
        return Optional.empty();
    }

    private static Stream<String> names(Task task) {
        String title = task.title(written -> PythonText.str(written.value()));
        return Stream.of(title, title.substring(task.rolePrefix().length()));
    }

    private boolean matches(String title) {
        String pattern = WILDCARD.matcher(name)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "*" -> ".*";
                            case "?" -> ".";
                            default ->
                                part.group(2) == null
                                        ? Pattern.quote(part.group())
                                        : "[" + part.group(1).replace('!', '^') + part.group(2) + "]";
                        }));
        try {
            return title.equals(name) || title.matches("(?s)" + pattern);
        } catch (PatternSyntaxException backwardRange) {
            return false;
        }
    }
}
