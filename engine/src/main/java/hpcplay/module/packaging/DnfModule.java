package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Installs, upgrades and removes packages with dnf 4, which is also what {@code yum} runs from RHEL 8 on. */
public final class DnfModule implements PackageBackEnd {
    private enum State {
        PRESENT,
        LATEST,
        ABSENT
    }

    private static final Parameter<List<String>> NAME = Parameter.list(
                    "name", "The packages, .rpm files, @groups and @modules.")
            .aliases("pkg")
            .orElse(List.of());
    private static final Parameter<State> STATE = Parameter.choice(
                    "state",
                    Map.of(
                            "present",
                            State.PRESENT,
                            "installed",
                            State.PRESENT,
                            "latest",
                            State.LATEST,
                            "absent",
                            State.ABSENT,
                            "removed",
                            State.ABSENT),
                    "What they should be.")
            .orElse(State.PRESENT);
    private static final Parameter<String> LIST =
            Parameter.text("list", "List installed, available, updates, repos or one package, and change nothing.");
    private static final Parameter<Boolean> UPDATE_CACHE = Parameter.bool("update_cache", "First refresh the index.")
            .aliases("expire-cache")
            .orElse(false);
    private static final Parameter<Boolean> UPDATE_ONLY =
            Parameter.bool("update_only", "With latest, install nothing new.").orElse(false);
    private static final Parameter<String> BACK_END = RepositoryParameters.matching(
            "use_backend", "No effect: all of these are dnf 4.", "auto, dnf, dnf4, yum or yum4", "auto|(dnf|yum)4?");

    private final ModuleSpec spec;

    public DnfModule(String name) {
        this.spec = ModuleSpec.of(
                        name,
                        "Installs, upgrades and removes RPM packages with dnf.",
                        NAME,
                        STATE,
                        LIST,
                        UPDATE_CACHE,
                        UPDATE_ONLY,
                        Dnf.LOCK_TIMEOUT,
                        BACK_END,
                        Parameter.bool("install_repoquery", "No effect: dnf has repoquery built in."))
                .plus(Dnf.PARAMETERS)
                .atMostOneOf(NAME, LIST);
    }

    @Override
    public ModuleSpec spec() {
        return spec;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        PackageLock lock = new PackageLock(LockHolder.DNF, arguments.get(Dnf.LOCK_TIMEOUT), context);
        return lock.before(() -> plan(arguments, context.host()));
    }

    private Step plan(Arguments arguments, Host host) {
        Dnf dnf = new Dnf(arguments);
        boolean updateCache = arguments.get(UPDATE_CACHE);
        boolean autoremove = arguments.get(Dnf.AUTOREMOVE);
        Optional<String> listed = arguments.find(LIST);
        if (arguments.marked(NAME).isEmpty() && listed.isEmpty() && !updateCache && !autoremove)
            throw new HostFailure(spec.name() + " needs 'name', 'list', 'update_cache' or 'autoremove'");
        List<RpmRequest> requests = RpmRequest.parseAll(arguments.get(NAME), host);
        RpmCourse course = new RpmCourse(dnf, host, requests);
        if (listed.isPresent()) {
            if (!listed.get().matches("installed|repos|repositories")) course.add(transactions -> Optional.empty());
            return course.start(
                    updateCache,
                    summary -> conclusion(summary).with("results", DnfListing.of(listed.get(), dnf, host)));
        }
        State state = arguments.get(STATE);
        if (dnf.onlyDownloads() && (state == State.ABSENT || requests.isEmpty()))
            throw new HostFailure("'download_only' needs 'name', and state=present or latest");
        if (RpmRequest.meanEverything(requests, state == State.LATEST)) {
            course.add(transactions -> transactions.upgrade(List.of()));
        } else if (state == State.ABSENT) {
            remove(requests, course, dnf, host);
        } else {
            boolean latest = state == State.LATEST;
            install(requests, latest, !(latest && arguments.get(UPDATE_ONLY)), course, dnf, host);
        }
        if (autoremove && (state == State.ABSENT || requests.isEmpty()))
            course.addWithoutIndex(transactions -> transactions.removal(dnf.words("autoremove"), List.of()));
        return course.start(updateCache, DnfModule::conclusion);
    }

    /** Modules go first, because their streams decide which packages there are. */
    private static void install(
            List<RpmRequest> requests, boolean latest, boolean addNew, RpmCourse course, Dnf dnf, Host host) {
        List<RpmRequest> packages = packages(requests);
        for (DnfGroup group : groups(requests, dnf, host)) {
            if (latest) group.upgrade(course);
            if (addNew) group.install(course);
        }
        if (addNew) course.install(packages);
        if (latest) course.upgrade(packages);
    }

    private static void remove(List<RpmRequest> requests, RpmCourse course, Dnf dnf, Host host) {
        RpmPresence presence = new RpmPresence(dnf, host);
        course.remove(packages(requests), presence::meeting);
        groups(requests, dnf, host).forEach(group -> group.remove(course));
    }

    private static List<RpmRequest> packages(List<RpmRequest> requests) {
        return requests.stream()
                .filter(request -> request.kind() != RpmRequest.Kind.GROUP)
                .toList();
    }

    private static List<DnfGroup> groups(List<RpmRequest> requests, Dnf dnf, Host host) {
        return requests.stream()
                .filter(request -> request.kind() == RpmRequest.Kind.GROUP)
                .map(request -> new DnfGroup(request, dnf, host))
                .toList();
    }

    private static Result conclusion(RpmCourse.Summary summary) {
        List<String> results = Stream.of(
                        summary.downloaded().stream().map(known -> "Downloaded: " + known),
                        summary.installed().stream().map(known -> "Installed: " + known),
                        summary.removed().stream().map(known -> "Removed: " + known))
                .flatMap(lines -> lines)
                .toList();
        return summary.result()
                .with("msg", summary.result().changed() ? "" : "Nothing to do")
                .with("rc", 0)
                .with("results", results);
    }
}
