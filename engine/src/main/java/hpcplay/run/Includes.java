package hpcplay.run;

import hpcplay.module.api.Directive;
import hpcplay.playbook.Fragment;
import hpcplay.playbook.Item;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Loads what a dynamic include asked for, once for all the hosts that asked for the same. */
record Includes(Services services, Batch batch, Task task, Turn turn) {

    /** One item of the include's loop, or the include itself. */
    record Request(int position, Directive directive, Map<String, Value> bindings) {}

    /** The requests in the order of their loop, each with its hosts. */
    static Map<Request, List<Member>> requests(Map<Member, TaskReport> reports) {
        Map<Request, List<Member>> requests = new LinkedHashMap<>();
        int longest = reports.values().stream()
                .mapToInt(report -> report.executions().size())
                .max()
                .orElse(0);
        for (int position = 0; position < longest; position++) {
            for (Map.Entry<Member, TaskReport> report : reports.entrySet()) {
                List<Execution> executions = report.getValue().executions();
                if (position >= executions.size()) continue;
                Execution execution = executions.get(position);
                for (Directive directive : execution.result().directives()) {
                    requests.computeIfAbsent(
                                    new Request(position, directive, execution.bindings()), key -> new ArrayList<>())
                            .add(report.getKey());
                }
            }
        }
        return requests;
    }

    /** The tasks to run. If the file or role is not there, the hosts fail and there are none. */
    List<Item> load(Request request, List<Member> members, boolean rescued) {
        try {
            Fragment fragment =
                    fragment(request, members.stream().map(Member::name).toList());
            batch.add(fragment);
            members.forEach(member -> member.host().count(new Tally(1, 0, 0, 0, 0, 0, 0)));
            return fragment.items();
        } catch (InputException e) {
            Map<Member, TaskReport> reports = new LinkedHashMap<>();
            for (Member member : members) {
                TaskReport report =
                        TaskReport.failure(turn, member.name(), task.origin(), String.valueOf(e.getMessage()));
                services.events().accept(new Event.TaskEnded(report));
                reports.put(member, report);
            }
            new Settlement(services, batch, task, new Precedence(services, batch, task.scope()))
                    .settle(reports, false, rescued);
            return List.of();
        }
    }

    private Fragment fragment(Request request, List<String> hosts) {
        if (request.directive() instanceof Directive.IncludeRole role) {
            Fragment fragment = services.loader().role(batch.play(), task, role.request(), request.bindings());
            services.events().accept(new Event.Included(role.request().name(), hosts));
            return fragment;
        }
        String file = ((Directive.IncludeTasks) request.directive()).file();
        Fragment fragment = services.loader().tasks(batch.play(), task, file, request.bindings());
        services.events().accept(new Event.Included(file, hosts));
        return fragment;
    }
}
