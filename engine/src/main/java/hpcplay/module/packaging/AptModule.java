package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.Download;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Installs, upgrades and removes Debian packages. It first sees to the index, then runs at most one transaction. */
public final class AptModule implements PackageBackEnd {
    private enum State {
        PRESENT,
        LATEST,
        ABSENT,
        FIXED,
        BUILD_DEP
    }

    private static final List<String> SAFE_UPGRADE = List.of("--with-new-pkgs", "upgrade");
    private static final List<String> FULL_UPGRADE = List.of("dist-upgrade");

    private static final Parameter<List<String>> NAME = Parameter.list(
                    "name", "The packages, each as name, name=version or name>=version.")
            .aliases("package", "pkg")
            .orElse(List.of());
    private static final Parameter<State> STATE = Parameter.choice(
                    "state",
                    Map.of(
                            "present",
                            State.PRESENT,
                            "latest",
                            State.LATEST,
                            "absent",
                            State.ABSENT,
                            "fixed",
                            State.FIXED,
                            "build-dep",
                            State.BUILD_DEP),
                    "What they should be. fixed also mends broken dependencies; build-dep installs what building them needs.")
            .orElse(State.PRESENT);
    private static final Parameter<String> DEB =
            Parameter.text("deb", "A .deb file on the host or at a URL, to install.");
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
    private static final Parameter<Boolean> CLEAN = AptGet.flag("clean", "First delete all downloaded package files.");
    private static final Parameter<Boolean> AUTOCLEAN =
            AptGet.flag("autoclean", "With no name, delete the package files that can no longer be downloaded.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "apt",
                    "Installs, upgrades and removes Debian packages.",
                    NAME,
                    STATE,
                    DEB,
                    UPGRADE,
                    UPDATE_CACHE,
                    CACHE_VALID_TIME,
                    CLEAN,
                    AUTOCLEAN,
                    Parameter.bool("force_apt_get", "No effect: apt-get is always used."),
                    Parameter.bool("auto_install_module_deps", "No effect: no Python is needed."))
            .plus(AptUpdate.PARAMETERS)
            .plus(AptGet.PARAMETERS)
            .atMostOneOf(NAME, DEB, UPGRADE);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public List<Observation<?>> firstQuestions() {
        return List.of(
                new DpkgDatabase(), new AptIndex(), new StartPolicy(), new AutomaticPackages(), new DpkgJournal());
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        PackageLock lock = new PackageLock(LockHolder.APT, arguments.get(AptGet.LOCK_TIMEOUT), context);
        return lock.before(() -> recoverAndConverge(arguments, context));
    }

    private Step recoverAndConverge(Arguments arguments, Context context) {
        context.host().prefetch(firstQuestions());
        return recovery(arguments, context.host())
                .<Step>map(command -> new Step.Apply(List.of(command), outcomes -> converge(arguments, context, true)))
                .orElseGet(() -> converge(arguments, context, false));
    }

    /** A removal finishes nothing, because it may be meant for the package that could not be installed. */
    private static Optional<Command> recovery(Arguments arguments, Host host) {
        boolean policyIsLeft = host.observe(new StartPolicy());
        if (arguments.get(STATE) == State.ABSENT)
            return Optional.of(new StartPolicy().restoration()).filter(restoration -> policyIsLeft);
        boolean journalIsLeft =
                host.observe(new DpkgJournal()) && host.observe(LockHolder.APT).isEmpty();
        if (!policyIsLeft && !journalIsLeft) return Optional.empty();
        return Optional.of(Command.of(Command.Kind.OPEN_ENDED, new AptGet(arguments).recovery(policyIsLeft))
                .causing(new StartPolicy(), false)
                .causing(new DpkgJournal(), false)
                .described("packages", "finish an install that was interrupted"));
    }

    private static Step converge(Arguments arguments, Context context, boolean recovered) {
        Host host = context.host();
        AptIndex.State index = host.observe(new AptIndex());
        List<Command> cleaning = cleaning(arguments, host);
        List<Command> preparations = new ArrayList<>(cleaning);
        if (arguments.get(STATE) != State.ABSENT && arguments.get(STATE) != State.BUILD_DEP) {
            List<PackageRequest> named = requests(arguments).stream()
                    .filter(request -> !isEverything(request))
                    .toList();
            AutomaticPackages.keeping(new AptTransactions(arguments, host).meeting(named), host)
                    .ifPresent(preparations::add);
        }
        boolean refresh = needsRefresh(index, arguments, context);
        if (refresh) preparations.add(new AptUpdate(arguments).command(Command.Kind.OPEN_ENDED, host));
        Supplier<Step> rest = () -> {
            host.prefetch(List.of(new DpkgDatabase(), new AptIndex()));
            AptIndex.State now = host.observe(new AptIndex());
            boolean updated = refresh && now.mayDifferFrom(index);
            return transact(
                    arguments,
                    context,
                    Result.ok()
                            .changed(recovered || ((updated || !cleaning.isEmpty()) && namesNoPackage(arguments)))
                            .with("cache_updated", updated)
                            .with("cache_update_time", now.refreshed()));
        };
        return preparations.isEmpty() ? rest.get() : new Step.Apply(preparations, outcomes -> rest.get());
    }

    private static List<Command> cleaning(Arguments arguments, Host host) {
        if (arguments.get(CLEAN)) return List.of(emptying("clean", "delete all"));
        boolean obsolete = arguments.get(AUTOCLEAN)
                && namesNoPackage(arguments)
                && host.observe(new AptSimulation(List.of("autoclean")))
                        .output()
                        .contains("\nDel ");
        return obsolete ? List.of(emptying("autoclean", "delete the obsolete")) : List.of();
    }

    private static Command emptying(String action, String phrase) {
        return Command.of(Command.Kind.BOUNDED, Shell.of("apt-get", "-q", "-y", action))
                .described("package files", phrase);
    }

    private static boolean namesNoPackage(Arguments arguments) {
        return arguments.marked(NAME).isEmpty()
                && arguments.marked(DEB).isEmpty()
                && arguments.get(UPGRADE).isEmpty();
    }

    private static boolean needsRefresh(AptIndex.State index, Arguments arguments, Context context) {
        List<PackageRequest> requests = requests(arguments);
        long validFor = arguments.get(CACHE_VALID_TIME);
        if (validFor > 0) return index.olderThan(validFor);
        if (arguments.find(UPDATE_CACHE).isPresent()) return arguments.get(UPDATE_CACHE);
        if (!index.absent() || arguments.get(STATE) == State.ABSENT) return false;
        if (arguments.get(STATE) != State.PRESENT || !arguments.get(UPGRADE).isEmpty()) return true;
        AptTransactions apt = new AptTransactions(arguments, context.host());
        return arguments
                .find(DEB)
                .map(location -> apt.lacks(offered(location, arguments, context)))
                .orElseGet(() -> !apt.lacking(requests).isEmpty());
    }

    private static Step transact(Arguments arguments, Context context, Result result) {
        Host host = context.host();
        List<DebianPackage> before = host.observe(new DpkgDatabase());
        AptTransactions apt = new AptTransactions(arguments, host);
        Optional<Command> command = transaction(apt, arguments, context);
        UnaryOperator<Result> finish = done -> withVersions(withMessage(done, arguments), before, arguments, host);
        if (command.isPresent()) {
            return new Step.Apply(
                    List.of(command.get()),
                    outcomes -> Step.done(finish.apply(ToolOutput.added(result.changed(true), outcomes.get(0)))));
        }
        // Ansible runs apt-get for these whether or not there is work, so playbooks count on its output.
        boolean reports = upgradesAll(arguments)
                || arguments.marked(DEB).isPresent()
                || arguments.get(STATE) == State.BUILD_DEP
                || (namesNoPackage(arguments)
                        && (arguments.get(AptGet.AUTOREMOVE) || arguments.get(AUTOCLEAN) || arguments.get(CLEAN)));
        return Step.done(finish.apply(reports ? ToolOutput.added(result, apt.lastForecast(), "") : result));
    }

    private static Result withMessage(Result result, Arguments arguments) {
        return upgradesAll(arguments) ? result.with("msg", result.get("stdout").orElse(Value.NONE)) : result;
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

    private static Optional<Command> transaction(AptTransactions apt, Arguments arguments, Context context) {
        if (upgradesAll(arguments))
            return apt.upgrade(arguments.get(UPGRADE).isEmpty() ? SAFE_UPGRADE : arguments.get(UPGRADE));
        Optional<String> deb = arguments.find(DEB);
        if (deb.isPresent()) {
            DebianPackage offered = offered(deb.get(), arguments, context);
            return download(deb.get())
                    .map(source -> apt.install(source, offered))
                    .orElseGet(() -> apt.install(HostPath.written(deb.get(), context.host())));
        }
        List<PackageRequest> requests = requests(arguments).stream()
                .filter(request -> !isEverything(request))
                .toList();
        if (requests.isEmpty() && arguments.get(AptGet.AUTOREMOVE) && arguments.get(STATE) != State.FIXED)
            return apt.autoremove();
        return switch (arguments.get(STATE)) {
            case PRESENT -> apt.install(requests, false, false);
            case LATEST -> apt.install(requests, true, false);
            case FIXED -> apt.install(requests, false, true);
            case BUILD_DEP -> apt.buildDependencies(requests);
            case ABSENT -> apt.remove(requests);
        };
    }

    private static boolean upgradesAll(Arguments arguments) {
        return !arguments.get(UPGRADE).isEmpty()
                || (arguments.get(STATE) == State.LATEST
                        && requests(arguments).stream().anyMatch(AptModule::isEverything));
    }

    private static boolean isEverything(PackageRequest request) {
        return request.name().equals("*");
    }

    private static List<PackageRequest> requests(Arguments arguments) {
        List<PackageRequest> requests = arguments.get(NAME).stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(PackageRequest::parse)
                .toList();
        boolean allowed =
                requests.size() == 1 && List.of(State.LATEST, State.FIXED).contains(arguments.get(STATE));
        if (requests.stream().anyMatch(AptModule::isEverything) && !allowed) {
            throw new HostFailure("name '*' upgrades all packages; give it alone, with state=latest");
        }
        return requests;
    }

    private static DebianPackage offered(String location, Arguments arguments, Context context) {
        if (arguments.get(STATE) != State.PRESENT) throw new HostFailure("'deb' needs state=present");
        Optional<DebDownload> source = download(location);
        if (source.isPresent()) return new TaskEnvironment(context).observe(source.get());
        if (!location.endsWith(".deb"))
            throw new HostFailure("'deb' must be a URL, or the path of a file on the host that ends in .deb");
        return context.host().observe(new DebFile(HostPath.written(location, context.host())));
    }

    private static Optional<DebDownload> download(String location) {
        return Optional.of(location)
                .filter(text -> text.contains("://"))
                .map(url -> new DebDownload(new Download(url, true)));
    }
}
