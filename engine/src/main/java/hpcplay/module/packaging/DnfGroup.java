package hpcplay.module.packaging;

import hpcplay.host.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request that starts with '@': a group, or a module as {@code name[:stream][/profile]}. Of a bare name only dnf knows
 * which it is.
 */
record DnfGroup(RpmRequest request, String name, Optional<String> stream, Optional<String> profile) {
    private static final Pattern MODULE = Pattern.compile("@([\\w.+-]+)(?::([\\w.+-]+))?(?:/([\\w.+-]+))?");

    static DnfGroup of(RpmRequest request) {
        Matcher parts = MODULE.matcher(request.name());
        if (!parts.matches())
            return new DnfGroup(request, request.name().replaceFirst("^@\\^?", ""), Optional.empty(), Optional.empty());
        return new DnfGroup(
                request, parts.group(1), Optional.ofNullable(parts.group(2)), Optional.ofNullable(parts.group(3)));
    }

    void install(RpmCourse course, Dnf dnf, Host host) {
        if (isInstalled(host)) return;
        Optional<DnfStreams.Enabled> other = enabled(host).filter(module -> !isOnStream(module));
        other.ifPresent(old -> course.add(transactions -> Optional.of(leaving(
                transactions.certain(
                        dnf.words("module", "switch-to", name + ":" + stream.orElseThrow()),
                        request.name(),
                        "switch from stream " + old.stream()),
                Optional.of(new DnfStreams.Enabled(stream.orElseThrow(), old.profiles())),
                host))));
        course.add(transactions -> {
            if (isInstalled(host)) return Optional.empty();
            RpmTransactions.Transaction planned =
                    transactions.certain(dnf.install(List.of(request)), request.name(), "install");
            if (!isModule(host)) return Optional.of(withGroup(planned, true, host));
            List<String> profiles = new ArrayList<>(
                    enabled(host).map(DnfStreams.Enabled::profiles).orElse(List.of()));
            profiles.add(profile.orElse("default"));
            String now = stream.or(() -> enabled(host).map(DnfStreams.Enabled::stream))
                    .orElse("");
            return Optional.of(leaving(planned, Optional.of(new DnfStreams.Enabled(now, profiles)), host));
        });
    }

    void upgrade(RpmCourse course, Host host) {
        if (isInstalled(host)) course.add(transactions -> transactions.upgrade(List.of(request)));
    }

    void remove(RpmCourse course, Dnf dnf, Host host) {
        Optional<DnfStreams.Enabled> module = enabled(host).filter(this::isOnStream);
        if (module.isEmpty()) {
            if (isInstalled(host))
                course.add(transactions -> Optional.of(withGroup(removal(transactions, dnf), false, host)));
            return;
        }
        List<String> left = new ArrayList<>(profile.isPresent() ? module.get().profiles() : List.of());
        profile.ifPresent(left::remove);
        Optional<DnfStreams.Enabled> after = Optional.of(new DnfStreams.Enabled(module.get().stream(), left));
        if (isInstalled(host))
            course.add(transactions -> Optional.of(leaving(removal(transactions, dnf), after, host)));
        if (profile.isPresent()) return;
        course.add(transactions -> Optional.of(leaving(
                transactions.certain(dnf.words("module", "reset", name), request.name(), "reset"),
                Optional.empty(),
                host)));
    }

    private RpmTransactions.Transaction removal(RpmTransactions transactions, Dnf dnf) {
        return transactions.certain(dnf.words("remove", request.name()), request.name(), "remove");
    }

    private boolean isInstalled(Host host) {
        if (!isModule(host)) return host.observe(new DnfInstalledGroups()).contains(name.toLowerCase(Locale.ROOT));
        return enabled(host)
                .filter(this::isOnStream)
                .filter(module -> profile.map(module.profiles()::contains)
                        .orElse(!module.profiles().isEmpty()))
                .isPresent();
    }

    private boolean isModule(Host host) {
        return stream.isPresent() || profile.isPresent() || enabled(host).isPresent();
    }

    private boolean isOnStream(DnfStreams.Enabled module) {
        return stream.map(module.stream()::equals).orElse(true);
    }

    private Optional<DnfStreams.Enabled> enabled(Host host) {
        return Optional.ofNullable(host.observe(new DnfStreams()).get(name));
    }

    /** Another stream shows other packages, so the index that a dry run has no longer tells. */
    private RpmTransactions.Transaction leaving(
            RpmTransactions.Transaction planned, Optional<DnfStreams.Enabled> state, Host host) {
        Map<String, DnfStreams.Enabled> modules = new TreeMap<>(host.observe(new DnfStreams()));
        state.ifPresentOrElse(module -> modules.put(name, module), () -> modules.remove(name));
        return planned.causing(new DnfStreams(), modules)
                .causing(new RepositoryFiles(Dnf.REPOSITORIES), Optional.empty());
    }

    private RpmTransactions.Transaction withGroup(RpmTransactions.Transaction planned, boolean installed, Host host) {
        Set<String> groups = new TreeSet<>(host.observe(new DnfInstalledGroups()));
        if (installed) groups.add(name.toLowerCase(Locale.ROOT));
        else groups.remove(name.toLowerCase(Locale.ROOT));
        return planned.causing(new DnfInstalledGroups(), groups);
    }
}
