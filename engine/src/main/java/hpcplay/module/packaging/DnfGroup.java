package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.module.packaging.RpmTransactions.Transaction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request that starts with '@': a group, or a module as {@code name[:stream][/profile]}. Of a bare name only dnf knows
 * which it is.
 */
final class DnfGroup {
    private static final Pattern MODULE = Pattern.compile("@([\\w.+-]+)(?::([\\w.+-]+))?(?:/([\\w.+-]+))?");

    private final RpmRequest request;
    private final String name;
    private final Optional<String> stream;
    private final Optional<String> profile;
    private final Dnf dnf;
    private final Host host;

    DnfGroup(RpmRequest request, Dnf dnf, Host host) {
        Matcher parts = MODULE.matcher(request.name());
        boolean mayBeModule = parts.matches();
        this.request = request;
        this.name = mayBeModule ? parts.group(1) : request.name().replaceFirst("^@\\^?", "");
        this.stream = Optional.ofNullable(mayBeModule ? parts.group(2) : null);
        this.profile = Optional.ofNullable(mayBeModule ? parts.group(3) : null);
        this.dnf = dnf;
        this.host = host;
    }

    void install(RpmCourse course) {
        if (isInstalled()) return;
        course.add(transactions -> enabled().filter(old -> !isOnStream(old)).map(old -> switchFrom(old, transactions)));
        course.add(transactions -> isInstalled() ? Optional.empty() : Optional.of(install(transactions)));
    }

    void upgrade(RpmCourse course) {
        course.add(transactions -> isInstalled() ? transactions.upgrade(List.of(request)) : Optional.empty());
    }

    /** Without a profile, the stream is given up too. */
    void remove(RpmCourse course) {
        if (isModule() && enabled().filter(this::isOnStream).isEmpty()) return;
        course.add(transactions -> isInstalled() ? Optional.of(remove(transactions)) : Optional.empty());
        if (isModule() && profile.isEmpty())
            course.add(transactions ->
                    Optional.of(leaving(run(transactions, "reset", "module", "reset", name), Optional.empty())));
    }

    private Transaction switchFrom(DnfStreams.Enabled old, RpmTransactions transactions) {
        String wanted = stream.orElseThrow();
        return leaving(
                run(transactions, "switch from stream " + old.stream(), "module", "switch-to", name + ":" + wanted),
                Optional.of(new DnfStreams.Enabled(wanted, old.profiles())));
    }

    private Transaction install(RpmTransactions transactions) {
        Transaction planned = run(transactions, "install", "install", request.name());
        if (!isModule()) return withGroup(planned, true);
        DnfStreams.Enabled old = enabled().orElseGet(() -> new DnfStreams.Enabled(stream.orElse(""), List.of()));
        List<String> profiles = Stream.concat(old.profiles().stream(), Stream.of(profile.orElse("default")))
                .toList();
        return leaving(planned, Optional.of(new DnfStreams.Enabled(old.stream(), profiles)));
    }

    private Transaction remove(RpmTransactions transactions) {
        Transaction planned = run(transactions, "remove", "remove", request.name());
        if (!isModule()) return withGroup(planned, false);
        return leaving(
                planned,
                enabled()
                        .map(old -> new DnfStreams.Enabled(
                                old.stream(),
                                old.profiles().stream()
                                        .filter(kept -> !profile.orElse(kept).equals(kept))
                                        .toList())));
    }

    private Transaction run(RpmTransactions transactions, String phrase, String... action) {
        return transactions.certain(dnf.words(action), request.name(), phrase);
    }

    private boolean isInstalled() {
        if (!isModule()) return host.observe(groups()).contains(name.toLowerCase(Locale.ROOT));
        return enabled()
                .filter(this::isOnStream)
                .filter(module -> profile.map(module.profiles()::contains)
                        .orElse(!module.profiles().isEmpty()))
                .isPresent();
    }

    private boolean isModule() {
        return stream.isPresent() || profile.isPresent() || enabled().isPresent();
    }

    private boolean isOnStream(DnfStreams.Enabled module) {
        return stream.map(module.stream()::equals).orElse(true);
    }

    private Optional<DnfStreams.Enabled> enabled() {
        return Optional.ofNullable(host.observe(DnfStreams.FORESEEN).get(name));
    }

    private DnfInstalledGroups groups() {
        return new DnfInstalledGroups(dnf.words());
    }

    private Transaction leaving(Transaction planned, Optional<DnfStreams.Enabled> state) {
        Map<String, DnfStreams.Enabled> modules = new TreeMap<>(host.observe(DnfStreams.FORESEEN));
        state.ifPresentOrElse(module -> modules.put(name, module), () -> modules.remove(name));
        return planned.causing(DnfStreams.FORESEEN, modules);
    }

    private Transaction withGroup(Transaction planned, boolean installed) {
        Set<String> names = new TreeSet<>(host.observe(groups()));
        if (installed) names.add(name.toLowerCase(Locale.ROOT));
        else names.remove(name.toLowerCase(Locale.ROOT));
        return planned.causing(groups(), names);
    }
}
