package hpcplay.module.transfer;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A repository on the host.
 *
 * @param head the commit; empty in a repository without one
 * @param branch empty if the head is detached
 * @param url the remote's; empty if there is no such remote
 * @param modified whether a tracked file has changed
 * @param submodules their commits, each after the mark that 'git submodule status' gives it
 * @param references each name with its object
 */
record Checkout(
        String head, String branch, String url, boolean modified, String submodules, Map<String, String> references) {

    /** Whether one is missing, or at another commit than the recorded one. */
    boolean submodulesBehind() {
        return submodules.matches(".*[-+U].*");
    }

    /** Nothing if the folder holds no repository of its own. */
    record Query(GitProgram program, HostPath folder, String remote, boolean bare)
            implements Observation<Optional<Checkout>> {
        @Override
        public Shell script() {
            Shell git = program.offline(folder);
            Shell look = Shell.script(
                    """
                    [ -e {} ] || exit 0
                    {} rev-parse --git-dir >/dev/null || exit
                    echo "head $({} rev-parse --quiet --verify HEAD)"
                    echo "branch $({} symbolic-ref --quiet HEAD)"
                    printf 'url %s\\n' "$({} config --get {})"
                    {} for-each-ref --format='%(refname) %(objectname)'""",
                    folder.resolve(bare ? "config" : ".git"), git, git, git, git, "remote." + remote + ".url", git);
            Shell files = Shell.script("""
                    echo "modified $({} status --porcelain --untracked-files=no | head -n 1)"
                    [ ! -e {} ] || echo "submodules $({} submodule status --recursive | cut -c 1-41 | tr -d '\\n')\"""", git, folder.resolve(".gitmodules"), git);
            return program.script(bare ? look : Shell.lines(List.of(look, files)));
        }

        @Override
        public Optional<Checkout> parse(Reply reply) {
            program.requireInstalled(reply);
            if (!reply.succeeded())
                throw new HostFailure("cannot read the repository " + folder + ": "
                        + reply.stderr().strip());
            if (reply.stdout().isEmpty()) return Optional.empty();
            Map<String, String> fields = new TreeMap<>();
            reply.stdout()
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .filter(parts -> parts.length == 2)
                    .forEach(parts -> fields.put(parts[0], parts[1]));
            Function<String, String> take = name -> Objects.requireNonNullElse(fields.remove(name), "");
            return Optional.of(new Checkout(
                    take.apply("head"),
                    take.apply("branch").replaceFirst("^refs/heads/", ""),
                    take.apply("url"),
                    !take.apply("modified").isEmpty(),
                    take.apply("submodules"),
                    fields));
        }
    }
}
