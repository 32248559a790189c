package hpcplay.run;

import hpcplay.playbook.Keyword;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.stream.Stream;

/** Reads a task's {@code notify}. */
final class Notifications {
    private Notifications() {}

    static List<String> of(Evaluation evaluation) {
        return evaluation.setting(Keyword.NOTIFY).map(Values::reveal).stream()
                .flatMap(Notifications::names)
                .toList();
    }

    /** What the task will notify if it reports a change. */
    static List<String> foreseen(Evaluation evaluation) {
        try {
            return of(evaluation);
        } catch (TemplateException reportedWhenTheTaskEnds) {
            return List.of();
        }
    }

    private static Stream<String> names(Value value) {
        if (value instanceof Value.Seq list) return list.items().stream().flatMap(Notifications::names);
        return value instanceof Value.Unknown ? Stream.of() : Stream.of(PythonText.str(value));
    }
}
