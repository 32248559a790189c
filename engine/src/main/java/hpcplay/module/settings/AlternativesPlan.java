package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The calls of update-alternatives for one name, each with its inverse, and the group as they leave it. */
final class AlternativesPlan {
    private final String name;
    private final Optional<String> givenLink;
    private final List<Command> commands = new ArrayList<>();
    private final List<String> phrases = new ArrayList<>();
    private LinkGroup group;

    AlternativesPlan(String name, Optional<String> givenLink, LinkGroup group) {
        this.name = name;
        this.givenLink = givenLink;
        this.group = group;
    }

    LinkGroup group() {
        return group;
    }

    void install(LinkGroup.Choice choice) {
        String link = givenLink
                .or(group::link)
                .orElseThrow(() -> HostFailure.missing("a new alternative for " + name + " needs 'link'"));
        Shell install = installation(choice, Optional.of(link))
                .orElseThrow(() -> new HostFailure("the links of its subcommands are not known; give 'subcommands'"));
        // Open-ended, because it makes links.
        Command command = Command.of(Command.Kind.OPEN_ENDED, install);
        LinkGroup.Choice old = group.choice(choice.path()).orElse(null);
        add(
                old == null ? command.doneIf(lists(choice.path())) : command,
                old == null ? Optional.of(call("--remove", name, choice.path())) : restoration(old),
                "install " + choice.path() + " with priority " + choice.priority(),
                group.with(choice, link));
    }

    void remove(LinkGroup.Choice choice) {
        Optional<Shell> inverse = restoration(choice);
        if (group.manual()) inverse = inverse.map(install -> Shell.all(List.of(install, presentSelection())));
        add(
                Command.of(Command.Kind.BOUNDED, call("--remove", name, choice.path()))
                        .doneIf(Shell.script("! {}", lists(choice.path()))),
                inverse,
                "remove " + choice.path(),
                group.without(choice.path()));
    }

    void select(String path) {
        // An install may make it the current one, and if the run ended there, the next would not know to pin it.
        commands.replaceAll(install -> install.followedBy(call("--set", name, path)));
        add(
                Command.of(Command.Kind.BOUNDED, call("--set", name, path))
                        .doneIf(Shell.script(
                                "{} && [ \"$(readlink {})\" = {} ]", isManual(), "/etc/alternatives/" + name, path)),
                Optional.of(presentSelection()),
                "select " + path,
                group.selecting(path));
    }

    void automate() {
        add(
                Command.of(Command.Kind.BOUNDED, call("--auto", name)).doneIf(Shell.script("! {}", isManual())),
                Optional.of(presentSelection()),
                "select by priority",
                group.automatic());
    }

    Step finish() {
        return Step.converge(List.copyOf(commands), Result.ok().with("msg", String.join("; ", phrases)));
    }

    private void add(Command command, Optional<Shell> inverse, String phrase, LinkGroup after) {
        Command described =
                command.causing(new LinkGroup.Display(name), after).described("alternatives for " + name, phrase);
        commands.add(inverse.map(undo -> described.undoneBy(undo, "take back: " + phrase))
                .orElse(described));
        phrases.add(phrase);
        group = after;
    }

    private Shell presentSelection() {
        return group.current()
                .filter(path -> group.manual() && group.choice(path).isPresent())
                .map(path -> call("--set", name, path))
                .orElse(call("--auto", name));
    }

    private Optional<Shell> restoration(LinkGroup.Choice choice) {
        return installation(choice, group.link().or(() -> givenLink));
    }

    /** Empty if a link is not known. */
    private Optional<Shell> installation(LinkGroup.Choice choice, Optional<String> link) {
        if (link.isEmpty()) return Optional.empty();
        Shell install = call("--install", link.get(), name, choice.path())
                .arg(choice.priority())
                .option("--family", choice.family());
        for (LinkGroup.Follower follower : choice.followers()) {
            if (follower.link().isEmpty()) return Optional.empty();
            install = install.args(List.of("--slave", follower.link().get(), follower.name(), follower.path()));
        }
        return Optional.of(install);
    }

    private Shell lists(String path) {
        return Shell.script("{} | sed 's/ - \\(family .*\\)*priority .*//' | grep -qxF {}", display(), path);
    }

    private Shell isManual() {
        return Shell.script("{} | grep -qE '^[^/ ]+ - (status is )?manual'", display());
    }

    private Shell display() {
        return Shell.script("{} 2>/dev/null", new LinkGroup.Display(name).script());
    }

    private static Shell call(String... arguments) {
        return Tools.run("update-alternatives", arguments);
    }
}
