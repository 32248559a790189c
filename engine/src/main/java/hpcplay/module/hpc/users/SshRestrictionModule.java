package hpcplay.module.hpc.users;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.NewLogin;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.Remove;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.GroupEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lets only users with a job on a node log in to it, or lifts that. A new rule is proved by a second login while the
 * first is open, and is taken back through the first if that fails.
 */
public final class SshRestrictionModule implements TaskModule {
    private static final Parameter<Boolean> ENABLED =
            Parameter.bool("enabled", "Whether logins are restricted.").required();
    private static final Parameter<List<String>> USERS = Parameter.list(
                    "exempt_users", "Who may always log in, besides root and the account that hpcplay logs in with.")
            .orElse(List.of());
    private static final Parameter<List<String>> GROUPS =
            Parameter.list("exempt_groups", "Whose members may always log in.").orElse(List.of());
    private static final Parameter<String> SERVICE =
            Parameter.text("service_file", "sshd's file of PAM rules.").required();
    private static final Parameter<String> SESSIONS = Parameter.text(
                    "session_file", "The name of the session rules beside it, which it includes.")
            .required();

    private record LoginName() implements Observation<String> {
        @Override
        public Shell script() {
            return Shell.script("echo \"${SUDO_USER:-$(id -un)}\"");
        }

        @Override
        public String parse(Reply reply) {
            if (!reply.succeeded()) throw new HostFailure(reply.complaint());
            return reply.stdout().strip();
        }
    }

    private record PamFiles(PathQuery service, PathQuery shared, PathQuery copy) {}

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "ssh_restriction",
                "Put sshd under pam_slurm_adopt, or take it out again.",
                ENABLED,
                USERS,
                GROUPS,
                SERVICE,
                SESSIONS);
    }

    @Override
    public boolean doubtsWhatIsMissing() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        HostPath service = HostPath.of(arguments.get(SERVICE));
        PamFiles files = new PamFiles(
                PathQuery.content(service),
                PathQuery.content(service.parent().resolve(arguments.get(SESSIONS))),
                PathQuery.content(service.parent().resolve(PamRules.COPY)));
        return arguments.get(ENABLED)
                ? restrict(files, arguments, context)
                : Step.converge(lift(files, arguments.get(SESSIONS), context.host()), Result.ok());
    }

    private static Step restrict(PamFiles files, Arguments arguments, Context context) {
        Host host = context.host();
        List<Observation<?>> questions =
                new ArrayList<>(List.of(files.service, files.shared, files.copy, new LoginName()));
        arguments.get(GROUPS).forEach(group -> questions.add(new GroupEntry(group)));
        host.prefetch(questions);
        PamRules rules = rules(arguments, host.observe(new LoginName()));
        PathState service = host.observe(files.service).followed();
        PathState copy = host.observe(files.copy);

        // The copy comes first: an include of a file that is missing would shut everybody out.
        List<Change> changes = new ArrayList<>();
        write(
                        copy,
                        rules.copyOf(
                                host.observe(files.shared).followed().readable().text()))
                .ifPresent(changes::add);
        write(service, rules.restricted(service.readable().text())).ifPresent(changes::add);
        Result result = warningOfUnknown(arguments.get(GROUPS), host);
        if (changes.isEmpty()) return Step.done(result);
        return new Step.Apply(changes, outcomes -> {
            Optional<String> refusal =
                    outcomes.get(0) instanceof Outcome.Applied ? host.observe(new NewLogin(false)) : Optional.empty();
            if (refusal.isEmpty()) return Step.done(result.changed(true));
            return Step.converge(
                    restore(files, service, copy, host),
                    Result.failure(
                            "a new login failed under the new rules, so they were taken back: " + refusal.get()));
        });
    }

    private static PamRules rules(Arguments arguments, String deployer) {
        List<String> users = Stream.concat(Stream.of("root", deployer), arguments.get(USERS).stream())
                .map(name -> Names.checked(name, "the exempt user"))
                .distinct()
                .toList();
        List<String> groups = arguments.get(GROUPS).stream()
                .map(name -> Names.checked(name, "the exempt group"))
                .toList();
        return new PamRules(users, groups, arguments.get(SESSIONS));
    }

    private static Result warningOfUnknown(List<String> groups, Host host) {
        List<String> unknown = groups.stream()
                .filter(group -> host.observe(new GroupEntry(group)).isEmpty())
                .toList();
        if (unknown.isEmpty()) return Result.ok();
        return Result.ok()
                .directing(new Directive.Warn("A worker has no group " + String.join(" or ", unknown)
                        + ", so that exempts nobody there from slurm_restrict_ssh."));
    }

    private static List<Change> lift(PamFiles files, String sessions, Host host) {
        host.prefetch(List.of(files.service, files.copy));
        PathState service = host.observe(files.service).followed();
        List<Change> changes = new ArrayList<>();
        if (service.exists())
            write(service, PamRules.lifted(service.readable().text(), sessions)).ifPresent(changes::add);
        remove(host.observe(files.copy)).ifPresent(changes::add);
        return changes;
    }

    private static List<Change> restore(PamFiles files, PathState service, PathState copy, Host host) {
        List<Change> changes = new ArrayList<>();
        write(host.observe(files.service).followed(), service.readable().text()).ifPresent(changes::add);
        PathState now = host.observe(files.copy);
        (copy.exists() ? write(now, copy.readable().text()) : remove(now)).ifPresent(changes::add);
        return changes;
    }

    private static Optional<Change> write(PathState file, String text) {
        Content content = Content.of(text);
        return file.content().filter(content::sameAs).isPresent()
                ? Optional.empty()
                : Optional.of(WriteFile.of(file, content));
    }

    private static Optional<Change> remove(PathState file) {
        return file.status().map(status -> new Remove(file.path(), status));
    }
}
