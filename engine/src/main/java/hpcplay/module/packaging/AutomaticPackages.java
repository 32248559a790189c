package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names of the packages that apt installed only as dependencies, and that autoremove may take. */
record AutomaticPackages() implements Observation<Set<String>> {
    private static final Pattern ENTRY = Pattern.compile("(?m)^Package: (\\S+)\\n(?:.+\\n)*?Auto-Installed: 1$");

    /** The command that keeps those of these packages from autoremove, if it could take any. */
    static Optional<Command> keeping(List<DebianPackage> wanted, Host host) {
        Set<String> automatic = new LinkedHashSet<>(host.observe(new AutomaticPackages()));
        List<DebianPackage> marked = wanted.stream()
                .filter(known -> automatic.contains(known.name()))
                .toList();
        if (marked.isEmpty()) return Optional.empty();
        marked.forEach(known -> automatic.remove(known.name()));
        Shell mark = Shell.of("apt-mark", "manual")
                .args(marked.stream().map(DebianPackage::qualifiedName).toList());
        return Optional.of(Command.of(Command.Kind.BOUNDED, mark).causing(new AutomaticPackages(), automatic));
    }

    /** apt-mark would tell the same, after reading the whole index. */
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.of("exec", "cat", "/var/lib/apt/extended_states");
    }

    @Override
    public Set<String> parse(Reply reply) {
        return new LinkedHashSet<>(ENTRY.matcher(reply.stdout())
                .results()
                .map(entry -> entry.group(1))
                .toList());
    }
}
