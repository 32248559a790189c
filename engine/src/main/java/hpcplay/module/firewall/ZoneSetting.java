package hpcplay.module.firewall;

import hpcplay.host.Command;
import hpcplay.transport.Shell;
import java.util.Optional;

/** Something that a zone of firewalld has or lacks, with the commands that ask for it, add it and remove it. */
record ZoneSetting(String label, Shell query, Shell add, Shell remove) {
    /** The kind is the word in firewall-cmd's options, such as "port". A switch has no value. */
    static ZoneSetting of(FirewalldStore store, Optional<String> zone, String kind, Optional<String> value) {
        String tail = value.map(text -> "=" + text).orElse("");
        // An interface is taken from its present zone, where adding it would be refused.
        String add = kind.equals("interface") ? "--change-" : "--add-";
        // Offline, --remove-service is an older option that knows no zones.
        String removed = store == FirewalldStore.OFFLINE && kind.equals("service") ? "service-from-zone" : kind;
        return new ZoneSetting(
                kind + value.map(text -> " " + text).orElse(""),
                store.command(zone, "--query-" + kind + tail),
                store.command(zone, add + kind + tail),
                store.command(zone, "--remove-" + removed + tail));
    }

    static ZoneSetting target(FirewalldStore store, Optional<String> zone, String target) {
        // Some versions print %%REJECT%% without the signs.
        Shell query = Shell.script(
                "(said=$({}) || exit; echo \"$said\" | grep -qw {})",
                store.command(zone, "--get-target"),
                target.replace("%", ""));
        return new ZoneSetting(
                "target " + target,
                query,
                store.command(zone, "--set-target=" + target),
                store.command(zone, "--set-target=default"));
    }

    static ZoneSetting existence(FirewalldStore store, String zone) {
        Shell query = Shell.script(
                "(said=$({}) || exit; echo \"$said\" | tr ' ' '\\n' | grep -qxFe {})",
                store.command(Optional.empty(), "--get-zones"),
                zone);
        return new ZoneSetting(
                "zone",
                query,
                store.command(Optional.empty(), "--new-zone=" + zone),
                store.command(Optional.empty(), "--delete-zone=" + zone));
    }

    /** The setting ends by itself after that many seconds. */
    ZoneSetting lasting(long seconds) {
        return new ZoneSetting(label, query, add.flag("--timeout=" + seconds, seconds > 0), remove);
    }

    FirewalldQuery question() {
        return new FirewalldQuery(query);
    }

    Command change(String subject, boolean wanted) {
        return Command.of(Command.Kind.BOUNDED, wanted ? add : remove)
                .causing(question(), wanted)
                .doneIf(Shell.script(wanted ? "{} >/dev/null" : "! {} >/dev/null", query))
                .described(subject, phrase(wanted));
    }

    Command reversibleChange(String subject, boolean wanted) {
        return change(subject, wanted).undoneBy(wanted ? remove : add, phrase(!wanted));
    }

    private String phrase(boolean wanted) {
        return (wanted ? "add " : "remove ") + label;
    }
}
