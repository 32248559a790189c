package hpcplay.run;

import hpcplay.playbook.Task;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Matches notifications with a batch's handlers. */
record Handlers(Services services, Batch batch) {

    /** The last handler of this name, and every handler that listens to it. */
    List<Task> answering(String notification, Member member) {
        List<Task> named = new ArrayList<>();
        List<Task> listening = new ArrayList<>();
        for (Task handler : batch.handlers()) {
            if (names(handler, member).contains(notification)) named.add(0, handler);
            if (handler.listen().stream()
                    .anyMatch(topic -> title(topic, handler, member).equals(notification))) {
                listening.add(handler);
            }
        }
        return Stream.concat(named.stream().limit(1), listening.stream()).toList();
    }

    /** Adds the handlers that answer the task's notifications, and fails it if one has none. */
    TaskReport checked(TaskReport report, Member member) {
        List<String> keys = new ArrayList<>();
        for (String notification : report.notifications()) {
            List<Task> answering = answering(notification, member);
            answering.forEach(handler -> keys.add(key(handler)));
            if (!answering.isEmpty()) continue;
            List<String> known = batch.handlers().stream()
                    .flatMap(handler -> names(handler, member).stream())
                    .toList();
            return TaskReport.failure(
                    report.turn(),
                    report.host(),
                    report.origin(),
                    "there is no handler '" + notification + "' to notify" + Spelling.suggestion(notification, known));
        }
        return report.answeredBy(keys);
    }

    /** Tells a handler from all others, in a record too. */
    static String key(Task handler) {
        return handler.title(name -> PythonText.str(name.value())) + " (" + handler.origin() + ")";
    }

    private List<String> names(Task handler, Member member) {
        if (handler.name().isEmpty()) return List.of();
        String name = title(handler.name().get(), handler, member);
        return handler.scope()
                .role()
                .map(role -> List.of(name, role.name() + " : " + name))
                .orElse(List.of(name));
    }

    private String title(Node name, Task handler, Member member) {
        if (!(name.value() instanceof Value.Template)) return PythonText.str(name.value());
        return new Precedence(services, batch, handler.scope())
                .on(member.host())
                .title(name);
    }
}
