package hpcplay.run;

import hpcplay.playbook.Task;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Matches notifications with a batch's handlers. */
record Handlers(Services services, Batch batch) {

    /** The positions of the handler of this name, and of those that listen to it. Of namesakes, only one answers. */
    Set<Integer> answering(String notification, Member member) {
        Set<Integer> answering = new TreeSet<>();
        Set<String> listeners = new HashSet<>();
        boolean named = false;
        for (int position : strongestFirst()) {
            Task handler = batch.handlers().get(position);
            List<String> names = names(handler, member);
            if (!named && names.contains(notification)) {
                named = true;
                answering.add(position);
            }
            boolean listens = handler.listen().stream()
                    .anyMatch(topic -> title(topic, handler, member).equals(notification));
            if (listens && (names.isEmpty() || listeners.add(names.get(0)))) answering.add(position);
        }
        return answering;
    }

    boolean answer(Memory.Debt debt, Member member) {
        return !answering(debt.notification(), member).isEmpty();
    }

    /** A list of handlers beats those loaded before it, but within one list the earlier handler wins. */
    private List<Integer> strongestFirst() {
        List<Task> handlers = batch.handlers();
        List<Integer> positions = new ArrayList<>();
        int end = handlers.size();
        for (int start = end - 1; start >= 0; start--) {
            if (start > 0
                    && handlers.get(start - 1)
                            .enclosing()
                            .equals(handlers.get(start).enclosing())) continue;
            IntStream.range(start, end).forEach(positions::add);
            end = start;
        }
        return positions;
    }

    /** Adds the handlers that answer the task's notifications, and fails it if one has none. */
    TaskReport checked(TaskReport report, Member member) {
        List<String> keys = new ArrayList<>();
        for (String notification : report.notifications()) {
            Set<Integer> answering = answering(notification, member);
            answering.forEach(position -> keys.add(key(batch.handlers().get(position))));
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
                .map(role -> List.of(name, role.name() + " : " + name, role.shortName() + " : " + name))
                .orElse(List.of(name));
    }

    private String title(Node name, Task handler, Member member) {
        if (!(name.value() instanceof Value.Template)) return PythonText.str(name.value());
        return new Precedence(services, batch, handler.scope())
                .on(member.host())
                .title(name);
    }
}
