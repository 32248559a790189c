package hpcplay.module.transfer;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.source.ShellWords;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps a checkout of a git repository at a branch, a tag or a commit. */
public final class GitModule implements TaskModule {
    static final Parameter<String> REPO = word("repo", "The repository's URL, or its path on the host.")
            .aliases("name")
            .with(Parameter.Trait.MAY_HOLD_LOGIN)
            .required();
    static final Parameter<String> DEST = Parameter.text("dest", "The checkout's directory.");
    static final Parameter<String> VERSION = word(
                    "version", "A branch, a tag or a commit. HEAD is the checkout's branch, or else the default one.")
            .orElse("HEAD");
    static final Parameter<String> REMOTE = word("remote", "The remote's name.").orElse("origin");
    static final Parameter<String> REFSPEC = word("refspec", "What to fetch besides branches and tags.");
    static final Parameter<String> REFERENCE =
            Parameter.text("reference", "A repository on the host from which a new clone borrows objects.");
    static final Parameter<Long> DEPTH = Parameter.of(
            "depth",
            "Fetch only so many commits. For a commit, it needs 'refspec'.",
            "a whole number that is not negative",
            value -> Values.asLong(value).filter(number -> number >= 0));
    static final Parameter<Boolean> FORCE =
            flag("force", "Discard local changes, and follow a tag that has moved.", false);
    static final Parameter<Boolean> CLONE = flag("clone", "Clone the repository if it is not there.", true);
    static final Parameter<Boolean> UPDATE = flag("update", "Update a checkout that is there.", true);
    static final Parameter<Boolean> BARE = flag("bare", "Keep a repository without a working tree.", false);
    static final Parameter<Boolean> RECURSIVE = flag("recursive", "Check out the submodules too.", true);
    static final Parameter<Boolean> SINGLE_BRANCH =
            flag("single_branch", "Clone only the history of 'version'.", false);

    private static final Parameter<Boolean> ACCEPT_HOSTKEY =
            flag("accept_hostkey", "Trust any SSH key of the server, even a changed one.", false);
    private static final Parameter<Boolean> ACCEPT_NEWHOSTKEY =
            flag("accept_newhostkey", "Trust the SSH key of a server that is not known yet.", false);
    private static final Parameter<String> KEY_FILE = Parameter.text("key_file", "The private SSH key, on the host.");
    private static final Parameter<String> SSH_OPTS = Parameter.text(
                    "ssh_opts", "Further options of ssh, as shell words.")
            .orElse("");
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "The git program.").orElse("git");
    private static final Parameter<String> UMASK = Parameter.of(
            "umask",
            "The umask for new files.",
            "octal in quotes, such as \"022\"",
            value -> Optional.of(PythonText.str(value))
                    .filter(text -> value instanceof Value.Text && text.matches("0*[0-7]{1,3}")));

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "git",
                    "Keep a checkout of a git repository at a branch, a tag or a commit.",
                    REPO,
                    DEST,
                    VERSION,
                    REMOTE,
                    REFSPEC,
                    REFERENCE,
                    DEPTH,
                    FORCE,
                    CLONE,
                    UPDATE,
                    BARE,
                    RECURSIVE,
                    SINGLE_BRANCH,
                    ACCEPT_HOSTKEY,
                    ACCEPT_NEWHOSTKEY,
                    KEY_FILE,
                    SSH_OPTS,
                    EXECUTABLE,
                    UMASK)
            .atMostOneOf(ACCEPT_HOSTKEY, ACCEPT_NEWHOSTKEY);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String repo = arguments.get(REPO);
        if (repo.isEmpty()) throw new HostFailure("'repo' cannot be empty");
        if (repo.startsWith("~")) repo = HostPath.expand(repo, host);
        GitProgram program = GitProgram.of(
                HostPath.expand(arguments.get(EXECUTABLE), host),
                // As a URL, a path is cloned like any other repository: with a depth, and without hard links.
                repo.startsWith("/") ? "file://" + repo : repo,
                arguments.isSecret(REPO),
                sshOptions(arguments, host),
                arguments.find(UMASK));
        return new GitPlan(program, arguments, context).plan();
    }

    private static String sshOptions(Arguments arguments, Host host) {
        List<String> words = new ArrayList<>(ShellWords.split(arguments.get(SSH_OPTS))
                .orElseThrow(() -> new HostFailure("'ssh_opts' has a quote that is not closed")));
        if (arguments.get(ACCEPT_HOSTKEY)) words.addAll(List.of("-o", "StrictHostKeyChecking=no"));
        if (arguments.get(ACCEPT_NEWHOSTKEY)) words.addAll(List.of("-o", "StrictHostKeyChecking=accept-new"));
        words.addAll(List.of("-o", "BatchMode=yes"));
        arguments
                .find(KEY_FILE)
                .filter(file -> !file.isEmpty())
                .map(file -> HostPath.written(file, host).toString())
                .ifPresent(file -> words.addAll(List.of("-i", file, "-o", "IdentitiesOnly=yes")));
        return Shell.script("{}", words).text();
    }

    /** git would take a leading dash for an option. */
    private static Parameter<String> word(String name, String help) {
        return Parameter.of(
                name,
                help,
                "one line that does not start with '-'",
                value -> Optional.of(PythonText.str(value).strip()).filter(text -> text.matches("(?!-)\\P{Cntrl}*")));
    }

    private static Parameter<Boolean> flag(String name, String help, boolean usual) {
        return Parameter.bool(name, help).orElse(usual);
    }
}
