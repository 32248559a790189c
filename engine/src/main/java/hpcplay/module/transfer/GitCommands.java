package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.module.api.Arguments;
import hpcplay.module.transfer.RemoteRepository.Sort;
import hpcplay.module.transfer.RemoteRepository.Version;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The changes that a {@code git} task makes to its checkout. */
record GitCommands(GitProgram program, HostPath dest, Arguments arguments) {
    Command cloning(Version version) {
        boolean bare = arguments.get(GitModule.BARE);
        boolean narrow = depth(version).isPresent() || arguments.get(GitModule.SINGLE_BRANCH);
        Optional<String> branch =
                Optional.of(version.name()).filter(name -> version.sort() != Sort.OTHER && (narrow || !bare));
        StagedClone staged = new StagedClone(dest, bare ? "config" : ".git");
        Shell folder = StagedClone.FOLDER;
        List<Shell> calls = new ArrayList<>(List.of(staged.begin()));
        calls.add(program.git("clone", "--quiet")
                .flag("--bare", bare)
                .option("--origin", Optional.of(remote()).filter(name -> !bare))
                .option("--branch", branch)
                .option("--depth", depth(version))
                .flag("--single-branch", arguments.get(GitModule.SINGLE_BRANCH))
                .option("--reference", arguments.find(GitModule.REFERENCE).filter(path -> !path.isEmpty()))
                .operands(program.repo(), folder));
        if (bare && !remote().equals("origin"))
            calls.add(program.in(folder, "remote", "add", remote(), program.repo()));
        refspec().ifPresent(refspec -> calls.add(fetch(folder, version).arg(refspec)));
        if (!bare && version.sort() == Sort.OTHER) calls.add(checkout(folder, version));
        if (!bare && arguments.get(GitModule.RECURSIVE)) calls.add(updateSubmodules(folder));
        calls.add(staged.end());
        return described(program.command(calls), "clone, at " + version.name()).doneIf(staged.isThere());
    }

    Command discarding() {
        return described(
                program.command(List.of(program.in(dest, "reset", "--quiet", "--hard", "HEAD"))),
                "discard local changes");
    }

    Command pointing(String oldUrl) {
        Shell point = program.offline(dest, "remote", oldUrl.isEmpty() ? "add" : "set-url", remote(), program.repo());
        Shell url = program.offline(dest, "config", "--get", "remote." + remote() + ".url");
        Command command = described(Command.of(Command.Kind.BOUNDED, point), "set the URL of " + remote())
                .doneIf(Shell.script("[ \"$({})\" = {} ]", url, program.repo()));
        // The old URL would go into the record, so it must hold no password.
        boolean restorable = !oldUrl.isEmpty() && !oldUrl.matches("(?i)(ht|f)tps?://[^/]*@.*|\\w+://[^/]*:[^/]*@.*");
        return restorable
                ? command.undoneBy(
                        program.offline(dest, "remote", "set-url").operands(remote(), oldUrl),
                        "restore the URL of " + remote())
                : command;
    }

    Command mirroring() {
        Shell fetch = program.in(
                        dest, "fetch", "--quiet", remote(), "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
                .args(refspec().stream().toList());
        return described(program.command(List.of(fetch)), "fetch");
    }

    Command switching(Checkout before, Version version) {
        List<Shell> calls = new ArrayList<>();
        List<String> wanted = new ArrayList<>(refspec().stream().toList());
        // Named, because a shallow or single-branch clone would not fetch it by itself.
        switch (version.sort()) {
            case BRANCH -> wanted.add("+refs/heads/" + version.name() + ":" + tracking(version));
            case TAG -> wanted.add("refs/tags/" + version.name() + ":refs/tags/" + version.name());
            case OTHER -> {}
        }
        if (depth(version).isEmpty()) calls.add(fetch(dest, version).arg("--tags"));
        if (!wanted.isEmpty()) calls.add(fetch(dest, version).args(wanted));
        calls.add(checkout(dest, version));
        boolean recursive = arguments.get(GitModule.RECURSIVE);
        if (recursive) calls.addAll(List.of(program.in(dest, "submodule", "--quiet", "sync"), updateSubmodules(dest)));
        Command command = described(program.command(calls), brief(before.head()) + " -> " + shown(version));
        if (!version.commit().matches("\\p{XDigit}{4,}") || before.head().isEmpty()) return command;
        Shell done = Shell.script(
                "{} | grep -qi {} && [ \"$({})\" = {} ]",
                program.offline(dest, "rev-parse", "HEAD"),
                "^" + version.commit(),
                program.offline(dest, "symbolic-ref", "--quiet", "HEAD"),
                version.sort() == Sort.BRANCH ? "refs/heads/" + version.name() : "");
        return command.doneIf(done).undoneBy(returning(before, recursive), "back to " + brief(before.head()));
    }

    Command submodules() {
        List<Shell> calls = List.of(program.in(dest, "submodule", "--quiet", "sync"), updateSubmodules(dest));
        return described(program.command(calls), "update the submodules");
    }

    /** Without --force, so that it stops at a file that somebody has changed since. */
    private Shell returning(Checkout before, boolean recursive) {
        List<Shell> calls = new ArrayList<>();
        program.umask().ifPresent(mask -> calls.add(Shell.of("umask", mask)));
        calls.add(program.offline(dest, "checkout", "--quiet")
                .args(before.branch().isEmpty() ? List.of("--detach") : List.of("-B", before.branch()))
                .args(List.of(before.head(), "--")));
        if (recursive) calls.add(program.offline(dest, "submodule", "--quiet", "update", "--no-fetch", "--recursive"));
        return Shell.all(calls);
    }

    private Shell fetch(Object folder, Version version) {
        return program.in(folder, "fetch", "--quiet")
                .flag("--force", arguments.get(GitModule.FORCE))
                .option("--depth", depth(version))
                .arg(remote());
    }

    private Shell checkout(Object folder, Version version) {
        List<String> target = switch (version.sort()) {
            case BRANCH -> List.of("-B", version.name(), tracking(version));
            case TAG -> List.of("--detach", "refs/tags/" + version.name());
            case OTHER -> List.of(version.name());
        };
        return program.in(folder, "checkout", "--quiet", "--force").args(target).arg("--");
    }

    private Shell updateSubmodules(Object folder) {
        return program.in(folder, "submodule", "--quiet", "update", "--init", "--recursive")
                .flag("--force", arguments.get(GitModule.FORCE));
    }

    /** A commit may lie anywhere in the history, so it gets all of that. */
    private Optional<Long> depth(Version version) {
        return arguments
                .find(GitModule.DEPTH)
                .filter(depth ->
                        depth > 0 && (version.sort() != Sort.OTHER || refspec().isPresent()));
    }

    private Optional<String> refspec() {
        return arguments.find(GitModule.REFSPEC).filter(text -> !text.isEmpty());
    }

    private String tracking(Version branch) {
        return "refs/remotes/" + remote() + "/" + branch.name();
    }

    private String remote() {
        return arguments.get(GitModule.REMOTE);
    }

    private Command described(Command command, String phrase) {
        return command.precededBy(Passage.check(dest)).described("checkout " + dest, phrase);
    }

    private static String shown(Version version) {
        return version.sort() == Sort.OTHER ? version.name() : brief(version.commit()) + " (" + version.name() + ")";
    }

    private static String brief(String commit) {
        return commit.isEmpty() ? "nothing" : commit.substring(0, 12);
    }
}
