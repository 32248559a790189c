package hpcplay.module.system;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.system.KernelArgument;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The RedHat family, where each kernel has a boot entry of its own, and grubby edits them all. */
public final class Grubby implements BootLoader {
    /** The arguments of each entry. */
    record Entries() implements Observation<List<List<KernelArgument>>> {
        @Override
        public Shell script() {
            return Shell.script("""
                    command -v grubby >/dev/null || { echo 'this host has no GRUB: grubby is not installed' >&2; exit 1; }
                    exec grubby --info=ALL""");
        }

        @Override
        public List<List<KernelArgument>> parse(Reply reply) {
            if (!reply.succeeded()) throw HostFailure.missing(reply.complaint());
            List<List<KernelArgument>> entries = new ArrayList<>();
            for (String line : reply.stdout().lines().toList()) {
                if (line.startsWith("args="))
                    entries.add(new ArrayList<>(KernelArgument.parseAll(line.replaceAll("^args=\"?|\"$", ""))));
                // grubby shows this argument apart from the others.
                if (line.startsWith("root=") && !entries.isEmpty())
                    entries.get(entries.size() - 1).addAll(KernelArgument.parseAll(line));
            }
            if (entries.isEmpty())
                throw HostFailure.missing("grubby finds no boot entry; this may need 'become: true'");
            return entries;
        }
    }

    @Override
    public List<Observation<?>> questions() {
        return List.of(new Entries());
    }

    @Override
    public Step converge(KernelRequest request, Host host, Result result) {
        List<List<KernelArgument>> entries = host.observe(new Entries());
        if (entries.stream().allMatch(request::isMetBy)) return Step.done(result);
        List<KernelArgument> names = request.arguments().stream()
                .map(KernelArgument::bareName)
                .distinct()
                .toList();
        Set<List<KernelArgument>> earlier =
                entries.stream().map(entry -> named(names, entry)).collect(toCollection(LinkedHashSet::new));
        GrubRules rules = request.state() == Presence.ABSENT
                ? new GrubRules(request.arguments(), List.of())
                : new GrubRules(names, values(request, earlier));
        Command command = Command.of(Command.Kind.BOUNDED, update(rules))
                .causing(new Entries(), entries.stream().map(rules::appliedTo).toList())
                .described("kernel arguments", request + ", with grubby");
        // One call of grubby can only make all entries alike.
        List<KernelArgument> old = earlier.iterator().next();
        if (earlier.size() == 1 && old.stream().allMatch(Grubby::isPlain))
            command = command.undoneBy(update(new GrubRules(names, old)), "back to what they were");
        return new Step.Apply(List.of(command), outcomes -> {
            if (!host.observe(new Entries()).stream().allMatch(request::isMetBy))
                throw new HostFailure(
                        "cannot " + request + ": grubby left an entry as it was; see 'grubby --info=ALL'");
            return Step.done(result.changed(true));
        });
    }

    /** grubby replaces every value of a name that it is given, so those that add up are given again. */
    private static List<KernelArgument> values(KernelRequest request, Set<List<KernelArgument>> earlier) {
        Stream<KernelArgument> kept = earlier.stream()
                .flatMap(List::stream)
                .filter(KernelRequest::isCumulative)
                .distinct();
        List<KernelArgument> values = new ArrayList<>(kept.toList());
        values.removeIf(value -> request.arguments().contains(value.bareName()));
        for (KernelArgument argument : request.arguments()) {
            if (!KernelRequest.isCumulative(argument) || !values.contains(argument)) values.add(argument);
        }
        return values;
    }

    private static Shell update(GrubRules rules) {
        return Shell.of("grubby", "--update-kernel=ALL", "--remove-args=" + words(rules.dropped()))
                .flag("--args=" + words(rules.added()), !rules.added().isEmpty());
    }

    private static String words(List<KernelArgument> arguments) {
        for (KernelArgument argument : arguments) {
            if (!isPlain(argument)) {
                throw new HostFailure("grubby would garble " + argument.quoted()
                        + "; put it into the files in /boot/loader/entries yourself");
            }
        }
        return arguments.stream().map(KernelArgument::toString).collect(joining(" "));
    }

    /** grubby splits its arguments at spaces, expands them as file names, and puts them into scripts for sed. */
    private static boolean isPlain(KernelArgument argument) {
        return argument.toString().matches("[\\w@%+=:,./!-]+");
    }

    private static List<KernelArgument> named(List<KernelArgument> names, List<KernelArgument> entry) {
        return entry.stream()
                .filter(argument -> names.contains(argument.bareName()))
                .toList();
    }
}
