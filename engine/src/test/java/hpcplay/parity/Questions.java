package hpcplay.parity;

import hpcplay.source.Json;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the playbook that runs a subject's steps and saves what became of each as JSON. */
final class Questions {
    static final String FORESEEN = "changed in a dry run";
    static final String UNTOUCHED = "untouched by a dry run";

    private final List<Map<String, Object>> tasks = new ArrayList<>();
    private final boolean withDryRuns;

    private Questions(boolean withDryRuns) {
        this.withDryRuns = withDryRuns;
    }

    static String playbook(Subject subject, String host, Path answers, boolean withDryRuns) {
        Questions questions = new Questions(withDryRuns);
        Map<String, Object> asked = new LinkedHashMap<>();
        subject.steps().forEach(step -> asked.put(step.name(), questions.ask(step)));
        questions.tasks.add(Map.of(
                "name",
                "Save the answers",
                "copy",
                Map.of("content", "{{ parity_answers | to_json }}", "dest", answers.toString()),
                "vars",
                Map.of("parity_answers", asked),
                "delegate_to",
                "localhost",
                "become",
                false));
        Map<String, Object> play = Map.of("hosts", host, "become", true, "tasks", questions.tasks);
        return Json.writeReadable(Values.from(List.of(play)));
    }

    private Map<String, String> ask(Subject.Step step) {
        Map<String, String> asked = new LinkedHashMap<>();
        if (withDryRuns) askDryRun(step, asked);
        String result = add(step.name(), step.task(), Map.of());
        asked.put("changed", "{{ %s is changed }}".formatted(result));
        asked.put("failed", "{{ %s is failed }}".formatted(result));
        step.fields()
                .forEach(field -> asked.put(field, "{{ (%s.%s) | default('(absent)') }}".formatted(result, field)));
        if (!step.state().isEmpty()) asked.put("host", "{{ %s.stdout_lines }}".formatted(look(step)));
        if (step.repeated()) {
            String again = add("Again: " + step.name(), step.task(), Map.of("when", result + " is changed"));
            asked.put("changed again", "{{ %s is changed }}".formatted(again));
        }
        return asked;
    }

    private void askDryRun(Subject.Step step, Map<String, String> asked) {
        String before = step.state().isEmpty() ? "" : look(step);
        String tried = add("Dry run: " + step.name(), step.task(), Map.of("check_mode", true));
        if (step.foreseen()) {
            // In a real run, check mode skips a command.
            asked.put(FORESEEN, "{{ none if %1$s is skipped else %1$s is changed }}".formatted(tried));
        }
        if (!before.isEmpty()) asked.put(UNTOUCHED, "{{ %s.stdout == %s.stdout }}".formatted(before, look(step)));
    }

    private String look(Subject.Step step) {
        Map<String, Object> shell = Map.of("cmd", "sh", "stdin", "exec 2>&1\n" + step.state() + "\ntrue");
        return add("State: " + step.name(), Map.of("shell", shell), Map.of("changed_when", false, "check_mode", false));
    }

    /** Gives the variable in which the task is registered. One that the task names keeps only its last run. */
    private String add(String name, Map<String, ?> task, Map<String, Object> keywords) {
        String variable = task.get("register") instanceof Value.Text own ? own.value() : "parity_" + tasks.size();
        Map<String, Object> whole = new LinkedHashMap<>(Map.of("name", name));
        whole.putAll(task);
        whole.putAll(keywords);
        whole.putAll(Map.of("register", variable, "ignore_errors", true));
        tasks.add(whole);
        return variable;
    }
}
