package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Installs, upgrades and removes Debian packages. It first sees to the index, then runs at most one transaction. */
public final class AptModule implements PackageBackEnd {
    private enum State {
        PRESENT,
        LATEST,
        ABSENT
    }

    private static final List<String> SAFE_UPGRADE = List.of("--with-new-pkgs", "upgrade");
    private static final List<String> FULL_UPGRADE = List.of("dist-upgrade");

    private static final Parameter<List<String>> NAME = Parameter.list(
                    "name", "The packages, each as name or name=version.")
            .aliases("package", "pkg")
            .orElse(List.of());
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What they should be.").orElse(State.PRESENT);
    private static final Parameter<String> DEB = Parameter.text("deb", "A .deb file on the host, to install.");
    private static final Parameter<List<String>> UPGRADE = Parameter.choice(
                    "upgrade",
                    Map.of(
                            "no",
                            List.<String>of(),
                            "yes",
                            SAFE_UPGRADE,
                            "safe",
                            SAFE_UPGRADE,
                            "full",
                            FULL_UPGRADE,
                            "dist",
                            FULL_UPGRADE),
                    "Upgrade all packages; full and dist may also remove some.")
            .orElse(List.of());
    private static final Parameter<Boolean> UPDATE_CACHE =
            Parameter.bool("update_cache", "First refresh the package index.").aliases("update-cache");
    private static final Parameter<Long> CACHE_VALID_TIME = Parameter.integer(
                    "cache_valid_time", "Refresh the index if it is this many seconds old.")
            .orElse(0L);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "apt",
                    "Installs, upgrades and removes Debian packages.",
                    NAME,
                    STATE,
                    DEB,
                    UPGRADE,
                    UPDATE_CACHE,
                    CACHE_VALID_TIME)
            .plus(AptGet.PARAMETERS)
            .atMostOneOf(NAME, DEB, UPGRADE);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public List<Observation<?>> firstQuestions() {
        return List.of(new DpkgDatabase(), new AptIndex(), new StartPolicy());
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        host.prefetch(firstQuestions());
        AptIndex.State index = host.observe(new AptIndex());
        boolean leftover = host.observe(new StartPolicy());
        List<Command> preparations = new ArrayList<>();
        if (leftover) preparations.add(new StartPolicy().restoration());
        boolean refresh = needsRefresh(index, arguments, host);
        if (refresh) {
            preparations.add(Command.of(Command.Kind.OPEN_ENDED, new AptGet(arguments).update())
                    .causing(new AptIndex(), index.afterRefresh())
                    .described("package index", "refresh"));
        }
        Supplier<Step> rest = () -> {
            host.prefetch(List.of(new DpkgDatabase(), new AptIndex()));
            AptIndex.State now = host.observe(new AptIndex());
            boolean updated = refresh && now.mayDifferFrom(index);
            return transact(
                    arguments,
                    host,
                    Result.ok()
                            .changed(leftover || (updated && onlyAboutIndex(arguments)))
                            .with("cache_updated", updated)
                            .with("cache_update_time", now.refreshed()));
        };
        return preparations.isEmpty() ? rest.get() : new Step.Apply(preparations, outcomes -> rest.get());
    }

    private static boolean onlyAboutIndex(Arguments arguments) {
        return arguments.marked(NAME).isEmpty()
                && arguments.marked(DEB).isEmpty()
                && arguments.get(UPGRADE).isEmpty();
    }

    private static boolean needsRefresh(AptIndex.State index, Arguments arguments, Host host) {
        List<PackageRequest> requests = requests(arguments);
        long validFor = arguments.get(CACHE_VALID_TIME);
        if (validFor > 0) return index.olderThan(validFor);
        if (arguments.find(UPDATE_CACHE).isPresent()) return arguments.get(UPDATE_CACHE);
        if (!index.absent() || arguments.get(STATE) == State.ABSENT) return false;
        if (arguments.get(STATE) == State.LATEST || !arguments.get(UPGRADE).isEmpty()) return true;
        AptTransactions apt = new AptTransactions(arguments, host);
        return arguments
                .find(DEB)
                .map(path -> apt.lacks(debFile(path, arguments, host)))
                .orElseGet(() -> !apt.lacking(requests).isEmpty());
    }

    private static Step transact(Arguments arguments, Host host, Result result) {
        List<DebianPackage> before = host.observe(new DpkgDatabase());
        return transaction(arguments, host)
                .<Step>map(command -> new Step.Apply(
                        List.of(command),
                        outcomes -> Step.done(withVersions(
                                withOutput(result.changed(true), outcomes.get(0)), before, arguments, host))))
                .orElseGet(() -> Step.done(withVersions(result, before, arguments, host)));
    }

    /** For the record: the versions of the packages that the task names, and of all that came with them. */
    private static Result withVersions(Result result, List<DebianPackage> before, Arguments arguments, Host host) {
        Set<DebianPackage> old = Set.copyOf(before);
        List<PackageRequest> requests = requests(arguments);
        Map<String, String> versions = new TreeMap<>();
        for (DebianPackage known : host.observe(new DpkgDatabase())) {
            boolean concerned = !old.contains(known) || requests.stream().anyMatch(request -> request.matches(known));
            if (concerned && known.status() == DebianPackage.Status.INSTALLED)
                versions.put(known.name(), known.shownVersion());
        }
        return result.directing(new Directive.Packages(versions));
    }

    private static Optional<Command> transaction(Arguments arguments, Host host) {
        AptTransactions apt = new AptTransactions(arguments, host);
        List<PackageRequest> requests = requests(arguments);
        State state = arguments.get(STATE);
        if (!arguments.get(UPGRADE).isEmpty()) return apt.upgrade(arguments.get(UPGRADE));
        if (requests.stream().anyMatch(request -> request.name().equals("*"))) return apt.upgrade(SAFE_UPGRADE);
        Optional<Command> command = arguments.find(DEB).isPresent()
                ? apt.install(debFile(arguments.get(DEB), arguments, host))
                : state == State.ABSENT ? apt.remove(requests) : apt.install(requests, state == State.LATEST);
        return command.isEmpty() && arguments.get(AptGet.AUTOREMOVE) ? apt.autoremove() : command;
    }

    private static List<PackageRequest> requests(Arguments arguments) {
        List<PackageRequest> requests = arguments.get(NAME).stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(PackageRequest::parse)
                .toList();
        boolean everything =
                requests.stream().anyMatch(request -> request.name().equals("*"));
        if (everything && (requests.size() > 1 || arguments.get(STATE) != State.LATEST)) {
            throw new HostFailure("name '*' upgrades all packages; give it alone, with state=latest");
        }
        return requests;
    }

    private static HostPath debFile(String path, Arguments arguments, Host host) {
        if (arguments.get(STATE) != State.PRESENT) throw new HostFailure("'deb' needs state=present");
        if (path.contains("://") || !path.endsWith(".deb")) {
            throw new HostFailure(
                    "'deb' must be the path of a file on the host that ends in .deb; copy it there first");
        }
        return HostPath.written(path, host);
    }

    private static Result withOutput(Result result, Outcome outcome) {
        if (!(outcome instanceof Outcome.Applied applied))
            return result.with("stdout", Value.UNKNOWN).with("stderr", Value.UNKNOWN);
        Reply reply = applied.reply();
        return result.with("stdout", reply.stdout())
                .with("stdout_lines", reply.stdout().lines().toList())
                .with("stderr", reply.stderr())
                .with("stderr_lines", reply.stderr().lines().toList());
    }
}
