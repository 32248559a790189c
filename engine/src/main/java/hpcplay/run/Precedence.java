package hpcplay.run;

import hpcplay.playbook.Layers;
import hpcplay.playbook.Play;
import hpcplay.playbook.Role;
import hpcplay.playbook.Scope;
import hpcplay.playbook.Task;
import hpcplay.source.Node;
import hpcplay.source.Yaml;
import hpcplay.template.TemplateException;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stacks variables in Ansible's order of precedence. It is made anew for each task, and threads may share it. */
final class Precedence {
    /** The release of ansible-core whose behaviour we follow, for playbooks that test it. */
    private static final Value ANSIBLE_VERSION =
            Yaml.parseData("{full: 2.19.3, major: 2, minor: 19, revision: 3, string: 2.19.3}", "ansible_version");

    private final Services services;
    private final PlayState state;
    private final Play play;
    private final Scope scope;
    private final Backdrop backdrop;
    private final Map<String, Value> runVariables;
    private final Map<String, Value> playVariables;
    private final List<Map<String, Value>> defaults = new ArrayList<>();
    private final List<Map<String, Value>> roleAndTaskVariables = new ArrayList<>();
    private final Map<Task, Precedence> rehearsed = Collections.synchronizedMap(new IdentityHashMap<>());

    /** A copy of what the batch tells, which a task's thread may read while other hosts go on. */
    private record PlayState(Play play, int hosts, boolean inStep, List<Role> roles, Map<String, Value> variables) {
        PlayState(Batch batch) {
            this(
                    batch.play(),
                    batch.playHosts().size(),
                    batch.freePace().isEmpty(),
                    List.copyOf(batch.roles()),
                    batch.variables());
        }
    }

    Precedence(Services services, Batch batch, Scope scope) {
        this(services, new PlayState(batch), scope, false);
    }

    private Precedence(Services services, PlayState state, Scope scope, boolean rehearsal) {
        this.services = services;
        this.state = state;
        this.play = state.play;
        this.scope = scope;
        HostvarsView hostvars =
                new HostvarsView(services.hosts().inventory(), this::asSeenByOthers, state.inStep, false);
        this.backdrop = new Backdrop(scope, services.loader().documents(), hostvars, rehearsal);
        this.runVariables = runVariables(services, scope);
        this.playVariables = new LinkedHashMap<>(state.variables);
        playVariables.putAll(scope.places());
        for (Role role : state.roles) {
            defaults.addAll(role.defaults());
            roleAndTaskVariables.addAll(role.variables());
        }
        for (Role role : scope.roles()) {
            defaults.addAll(role.defaults());
            roleAndTaskVariables.addAll(role.variables());
            roleAndTaskVariables.add(role.entryVariables());
        }
        roleAndTaskVariables.addAll(scope.variables());
    }

    /** What a coming task would see if it ran now. */
    Precedence forRehearsing(Task task) {
        return rehearsed.computeIfAbsent(task, coming -> new Precedence(services, state, coming.scope(), true));
    }

    Backdrop backdrop() {
        return backdrop;
    }

    int hostsInPlay() {
        return state.hosts;
    }

    /** What the play's own keywords see, such as {@code hosts}. */
    Evaluation withoutHost() {
        List<Map<String, Value>> layers = new ArrayList<>(defaults);
        layers.addAll(play.variables());
        int filesAt = layers.size();
        layers.addAll(roleAndTaskVariables);
        return finish(layers, filesAt, Map.of(), services.hosts().disturbances()::sweep);
    }

    /** What the task sees on this host. */
    Evaluation on(HostState host) {
        List<Map<String, Value>> layers = new ArrayList<>(defaults);
        layers.addAll(services.hosts().inventoryVariables(host.name(), scope.playbookFolder()));
        layers.add(host.factVariables());
        layers.addAll(play.variables());
        int filesAt = layers.size();
        layers.addAll(roleAndTaskVariables);
        layers.add(host.included());
        layers.add(host.assigned());
        layers.addAll(scope.parameters());
        layers.add(services.hosts().identity(host.name()));
        return finish(layers, filesAt, Map.of("ansible_host", Value.of(host.name())), host.lookout()::sweep);
    }

    /** The names in {@code vars_files} may use any other variable, so the files go in last. */
    private Evaluation finish(
            List<Map<String, Value>> layers, int filesAt, Map<String, Value> connection, Runnable sweep) {
        layers.add(services.loader().extraVariables());
        layers.add(runVariables);
        layers.add(playVariables);
        int next = filesAt;
        for (List<Node> names : play.variableFiles()) {
            Optional<Map<String, Value>> file =
                    variableFile(names, evaluation(layers, sweep).connectedBy(connection));
            if (file.isPresent()) layers.add(next++, file.get());
        }
        return evaluation(layers, sweep).connectedBy(connection);
    }

    /** A name that needs facts is passed over until they are gathered, as in Ansible. */
    private Optional<Map<String, Value>> variableFile(List<Node> names, Evaluation evaluation) {
        if (names.isEmpty()) return Optional.empty();
        try {
            List<String> files = names.stream().map(evaluation::text).toList();
            return Optional.of(
                    services.loader().variableFile(files, names.get(0).origin(), play.scope()));
        } catch (TemplateException e) {
            if (e.undefined()) return Optional.empty();
            throw e;
        }
    }

    private Evaluation evaluation(List<Map<String, Value>> layers, Runnable sweep) {
        return new Evaluation(new Visible(new Layers(List.copyOf(layers)), Map.of(), backdrop, sweep, false));
    }

    /** Other hosts are seen without the variables of plays, roles and tasks. */
    private Value asSeenByOthers(String name, boolean forSecret) {
        HostState host = services.hosts().state(name);
        List<Map<String, Value>> layers =
                new ArrayList<>(services.hosts().inventoryVariables(name, scope.playbookFolder()));
        // A stand-in comes last in the search, so that a variable of the inventory costs no connection.
        services.absentFacts()
                .standIn(host)
                .filter(fetching -> !backdrop.rehearsed())
                .ifPresentOrElse(facts -> layers.add(0, facts), () -> layers.add(host.factVariables()));
        layers.addAll(List.of(host.included(), host.assigned()));
        layers.addAll(
                List.of(services.loader().extraVariables(), services.hosts().identity(name), runVariables));
        Evaluation evaluation = evaluation(layers, services.hosts().disturbances()::sweep);
        return (forSecret ? evaluation.forSecret() : evaluation).templar().view();
    }

    private static Map<String, Value> runVariables(Services services, Scope scope) {
        RunOptions options = services.options();
        Map<String, Value> variables = new LinkedHashMap<>(options.variables());
        variables.put("groups", services.hosts().groups());
        variables.put("playbook_dir", Value.of(scope.playbookFolder().toString()));
        variables.put("ansible_version", ANSIBLE_VERSION);
        variables.put("ansible_check_mode", Value.of(options.check()));
        variables.put("ansible_diff_mode", Value.of(options.diff()));
        variables.put("ansible_forks", Value.of(options.forks()));
        variables.put("ansible_verbosity", Value.of(options.verbosity()));
        variables.put("ansible_run_tags", Values.from(options.tags().wanted()));
        variables.put("ansible_skip_tags", Values.from(options.tags().skipped()));
        options.limit().ifPresent(limit -> variables.put("ansible_limit", Value.of(limit.text())));
        return variables;
    }
}
