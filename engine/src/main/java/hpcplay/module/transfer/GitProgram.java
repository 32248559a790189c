package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a task calls git. A password in the repository's URL is kept out of that URL, which git would show in the process
 * list and store: it comes on standard input, and reaches git through its environment.
 *
 * @param repo without such a password
 * @param login the user and the password, each on a line
 */
record GitProgram(String executable, String repo, Optional<String> login, String sshOptions, Optional<String> umask) {

    private static final String HELPER =
            "!answer() { printf 'username=%s\\npassword=%s\\n' \"$HPCPLAY_GIT_USER\" \"$HPCPLAY_GIT_PASSWORD\"; }; answer";

    /** A user without a password is a token if it is secret, and else is left for the host's own helpers. */
    static GitProgram of(String executable, String repo, boolean secret, String sshOptions, Optional<String> umask) {
        Optional<WebAddress> address =
                WebAddress.parse(repo).filter(found -> found.scheme().matches("(ht|f)tps?"));
        Optional<String> login = address.flatMap(WebAddress::credentials)
                .filter(credentials -> secret || credentials.contains(":"))
                .map(credentials -> WebAddress.decoded(
                                credentials.contains(":") ? credentials.replaceFirst(":", "\n") : credentials + "\n")
                        + "\n");
        String plain = login.isPresent() ? address.orElseThrow().toString() : repo;
        return new GitProgram(executable, plain, login, sshOptions, umask);
    }

    /** A call of git, for use inside {@link #script}. */
    Shell git(String... words) {
        Shell git = Shell.of(executable);
        if (login.isPresent()) {
            // The empty helper keeps the host's own from storing the password. Another server is never told it.
            String server = repo.replaceFirst("(://[^/]*).*", "$1");
            git = git.args(List.of("-c", "credential.helper=", "-c", "credential." + server + ".helper=" + HELPER));
        }
        return git.args(List.of(words));
    }

    /** The folder is a path, or shell text for one. */
    Shell in(Object folder, String... words) {
        return git("-C").arg(folder).args(List.of(words));
    }

    /** A call that needs no server, and so no {@link #script} around it. */
    Shell offline(HostPath folder, String... words) {
        return Shell.of(executable, "-C", folder.toString()).args(List.of(words));
    }

    Shell script(Shell calls) {
        List<Shell> lines = new ArrayList<>();
        lines.add(Shell.script("command -v {} >/dev/null || exit 127", executable));
        lines.add(Shell.script("export LC_ALL=C GIT_TERMINAL_PROMPT=0 GIT_OPTIONAL_LOCKS=0"));
        lines.add(Shell.script(
                "export GIT_SSH_COMMAND=\"${GIT_SSH_COMMAND:-${GIT_SSH:-ssh}} ${GIT_SSH_OPTS-} \"{}", sshOptions));
        if (login.isPresent()) {
            lines.add(Shell.script("""
                    IFS= read -r HPCPLAY_GIT_USER
                    IFS= read -r HPCPLAY_GIT_PASSWORD
                    export HPCPLAY_GIT_USER HPCPLAY_GIT_PASSWORD"""));
        }
        umask.ifPresent(mask -> lines.add(Shell.of("umask", mask)));
        lines.add(calls);
        return Shell.lines(lines);
    }

    Optional<Payload> stdin() {
        return login.map(Content::of).flatMap(Content::payload);
    }

    Command command(List<Shell> calls) {
        Command command = Command.of(Command.Kind.OPEN_ENDED, script(Shell.all(calls)));
        return stdin().map(command::fed).orElse(command);
    }

    void requireInstalled(Reply reply) {
        if (reply.lacksProgram())
            throw HostFailure.missing("this needs " + executable + " on the host; install it first");
    }
}
