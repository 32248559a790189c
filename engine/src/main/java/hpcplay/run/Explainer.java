package hpcplay.run;

import hpcplay.host.Foresight;
import hpcplay.module.api.ModuleSpec;
import hpcplay.playbook.Fragment;
import hpcplay.playbook.InvalidPlaybook;
import hpcplay.playbook.Item;
import hpcplay.playbook.Play;
import hpcplay.playbook.RoleRequest;
import hpcplay.playbook.Task;
import hpcplay.source.Definitions;
import hpcplay.source.Definitions.Definition;
import hpcplay.source.InputException;
import hpcplay.template.TemplateException;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stacks a host's variables for each task that it could meet, as a run would, and notes where one of them comes from. */
final class Explainer {
    /** The first task in which a setting wins, and all that it beats in any task, the weakest first. */
    private record Sighting(Task task, Evaluation evaluation, List<Definition> overridden) {}

    private final Services services;
    private final String variable;
    private final HostState host;
    private final Map<Definition, Sighting> sightings = new LinkedHashMap<>();
    private final Set<Explanation.Setter> setters = new LinkedHashSet<>();
    private final Set<String> names = new HashSet<>();
    private final Set<List<Object>> followed = new HashSet<>();

    Explainer(Services services, String variable, HostState host) {
        this.services = services;
        this.variable = variable;
        this.host = host;
    }

    Explanation explain(List<Play> plays) {
        for (Play written : plays) {
            Play play = Interview.withDefaults(written);
            if (!PlayHosts.of(services, play).withoutLimit().contains(host.name())) continue;
            Batch batch = Batch.empty(play);
            visit(batch, play.gathering());
            play.stages().forEach(stage -> Item.tasksIn(stage).forEach(task -> visit(batch, task)));
            List.copyOf(batch.handlers()).forEach(task -> visit(batch, task));
        }
        List<Explanation.Finding> findings = new ArrayList<>();
        sightings.forEach((winner, sighting) -> findings.add(finding(winner, sighting)));
        return new Explanation(findings, List.copyOf(setters), names);
    }

    private void visit(Batch batch, Task task) {
        // As in a rehearsal, a lookup that could change something is not made.
        Evaluation evaluation = new Precedence(services, batch, task.scope())
                .forRehearsing(task)
                .on(host);
        names.addAll(evaluation.layers().names());
        note(task, evaluation);
        if (task.register().filter(variable::equals).isPresent())
            setters.add(new Explanation.Setter("register", task.origin()));
        if (task.action().module().equals("set_fact")
                && task.action().argument(variable).isPresent())
            setters.add(new Explanation.Setter("set_fact", task.origin()));
        try {
            if (task.action().module().equals("include_vars")) noteIncludedVariables(task, evaluation);
            if (task.action().isInclude()) follow(batch, task, evaluation);
        } catch (TemplateException | InputException | InvalidPlaybook knownOnlyInARun) {
            // What it names may depend on facts, and it may be behind a condition that never holds.
        }
    }

    private void note(Task task, Evaluation evaluation) {
        // A role's layers may stand in the stack twice, and the higher place counts.
        List<Definition> stack = new ArrayList<>();
        for (Map<String, Value> layer : evaluation.layers().maps()) {
            if (!layer.containsKey(variable)) continue;
            for (Definition definition : Definitions.in(layer)) {
                if (!definition.name().equals(variable)) continue;
                stack.remove(definition);
                stack.add(definition);
            }
        }
        if (stack.isEmpty()) return;
        Definition winner = stack.remove(stack.size() - 1);
        List<Definition> overridden = sightings
                .computeIfAbsent(winner, key -> new Sighting(task, evaluation, new ArrayList<>()))
                .overridden();
        int position = 0;
        for (Definition loser : stack) {
            if (!overridden.contains(loser)) overridden.add(position, loser);
            position = overridden.indexOf(loser) + 1;
        }
    }

    private void noteIncludedVariables(Task task, Evaluation evaluation) {
        file(task, evaluation)
                .flatMap(name -> task.scope().searchPath().find("vars", name))
                .map(services.loader().documents()::variables)
                .ifPresent(variables -> Definitions.in(variables).stream()
                        .filter(definition -> definition.name().equals(variable))
                        .forEach(definition ->
                                setters.add(new Explanation.Setter("include_vars", definition.origin()))));
    }

    private void follow(Batch batch, Task include, Evaluation evaluation) {
        // An include may lead back to itself.
        if (!followed.add(List.of(batch.play().written().origin(), include.origin()))) return;
        Fragment fragment;
        if (include.action().module().equals("include_role")) {
            Map<String, Value> arguments = new HashMap<>();
            include.action().arguments().forEach((name, node) -> {
                if (!name.equals("apply")) arguments.put(name, evaluation.value(node));
            });
            fragment = services.loader().role(batch.play(), include, RoleRequest.of(arguments, false), Map.of());
        } else {
            fragment = services.loader()
                    .tasks(batch.play(), include, file(include, evaluation).orElse(""), Map.of());
        }
        batch.add(fragment);
        Item.tasksIn(fragment.items()).forEach(task -> visit(batch, task));
    }

    private static Optional<String> file(Task task, Evaluation evaluation) {
        return task.action()
                .argument("file")
                .or(() -> task.action().argument(ModuleSpec.FREE_FORM))
                .map(evaluation::text);
    }

    private Explanation.Finding finding(Definition winner, Sighting sighting) {
        Optional<Value> value = Optional.empty();
        String obstacle = "";
        try {
            value = Optional.of(sighting.evaluation().variable(variable).orElse(Value.NONE));
        } catch (TemplateException e) {
            obstacle = e.getCause() instanceof Foresight.Cut
                    ? "it has a lookup that could change something"
                    : String.valueOf(e.getMessage());
        }
        List<Definition> overridden = new ArrayList<>(sighting.overridden());
        Collections.reverse(overridden);
        return new Explanation.Finding(
                winner, value, obstacle, overridden, sighting.task().title(sighting.evaluation()::title));
    }
}
