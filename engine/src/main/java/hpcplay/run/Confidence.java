package hpcplay.run;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.Machine;
import hpcplay.host.Observation;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.ModuleSpec;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Follows one module call's secrets into its changes. It is the host as the module sees it, because a file that a task
 * with a secret has compared or edited holds that secret for every later task too.
 */
final class Confidence implements Host {
    /** These reach a host on standard input or not at all, so they are never part of a script. */
    private static final Set<String> OFF_SCRIPT =
            Set.of("stdin", "content", "password", "line", "block", "regexp", "search_string", "replace");

    /** Even under {@code no_log}, a module's own command may say what it acts on. */
    private static final Set<String> SUBJECTS = Set.of(
            "name",
            "user",
            "host",
            "db",
            "database",
            "priv",
            "privs",
            "role",
            "roles",
            "groups",
            "shell",
            "home",
            "login_user",
            "login_host",
            "login_db",
            "login_unix_socket");

    private final Supplier<Machine> machine;
    private final Set<HostPath> secretFiles;
    private final boolean noLog;
    private final List<Value> secrets = new ArrayList<>();
    private final List<Value> secretsInScripts = new ArrayList<>();
    private boolean secretSource;

    Confidence(Supplier<Machine> machine, Set<HostPath> secretFiles, boolean noLog) {
        this.machine = machine;
        this.secretFiles = secretFiles;
        this.noLog = noLog;
    }

    void given(ModuleSpec spec, Arguments arguments, Map<String, Value> written) {
        secrets.addAll(arguments.secrets());
        written.forEach((name, value) -> {
            if (OFF_SCRIPT.contains(name)) return;
            if (Values.containsSecret(value)) secretsInScripts.add(value);
            else if (noLog && isData(name, value, spec)) secretsInScripts.add(Values.secret(value));
        });
    }

    private static boolean isData(String name, Value value, ModuleSpec spec) {
        boolean chosen =
                spec.parameter(name).filter(known -> !known.choices().isEmpty()).isPresent();
        return !chosen
                && !SUBJECTS.contains(name)
                && !TaskArguments.PLAIN.contains(name)
                && Values.contains(value, part -> part instanceof Value.Text);
    }

    void readsPrivateFile() {
        secretSource = true;
    }

    /** The execution with what it was given in secret marked or masked. */
    Execution guard(Execution execution, Map<String, Value> environment) {
        return Secrecy.given(
                Stream.concat(secrets.stream(), environment.values().stream()).toList(), execution);
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        T answer = machine.get().observe(observation);
        boolean aboutContent = observation instanceof PathQuery query && query.detail() != PathQuery.Detail.STATUS;
        if (aboutContent && hasSecret() && answer instanceof PathState state)
            secretFiles.add(state.followed().path());
        return answer;
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        machine.get().prefetch(observations);
    }

    /** The change with its content marked, if that is secret. */
    Change marked(Change change) {
        if (!(change instanceof WriteFile write) || !isSecret(write)) return change;
        secretFiles.add(write.path());
        return write.with(write.content().secretIf(true));
    }

    /** Whether the change has anything to do with a secret. */
    boolean isSecret(Change change) {
        if (hasSecret()) return true;
        return change instanceof WriteFile write
                && (write.content().secret()
                        || secretFiles.contains(write.path())
                        || (write.content().source() instanceof Content.OnHost source
                                && secretFiles.contains(source.path())));
    }

    Journal.Secret secretOf(Change change) {
        boolean arbitrary = change instanceof Command command && command.kind() == Command.Kind.ARBITRARY;
        if (arbitrary ? noLog || !secretsInScripts.isEmpty() : Secrecy.isQuotedIn(change, secretsInScripts))
            return Journal.Secret.ALL;
        boolean secretInput =
                change instanceof WriteFile write ? write.content().secret() : hasSecret();
        return secretInput ? Journal.Secret.INPUT : Journal.Secret.NOTHING;
    }

    /** What a change shows, as far as it may. */
    List<Difference> differences(Change change) {
        return noLog ? Secrecy.HIDDEN_CHANGES : masked(change.differences(machine.get()));
    }

    List<Difference> masked(List<Difference> differences) {
        return noLog ? Secrecy.HIDDEN_CHANGES : Secrecy.mask(differences, secrets);
    }

    boolean hasSecret() {
        return noLog || secretSource || !secrets.isEmpty();
    }
}
