package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans one run of apt-get at a time. Each plan is empty if the host needs none. */
final class AptTransactions {
    private final AptGet aptGet;
    private final boolean purge;
    private final boolean onlyUpgrade;
    private final Host host;
    private final List<DebianPackage> database;
    private String lastForecast = "";

    AptTransactions(Arguments arguments, Host host) {
        this.aptGet = new AptGet(arguments);
        this.purge = arguments.get(AptGet.PURGE);
        this.onlyUpgrade = arguments.get(AptGet.ONLY_UPGRADE);
        this.host = host;
        this.database = host.observe(new DpkgDatabase());
    }

    /** Those that are not known to be installed. Only apt can tell what a pattern stands for. */
    List<PackageRequest> lacking(List<PackageRequest> requests) {
        return requests.stream()
                .filter(request -> request.isPattern()
                        || !(isInstalled(request) || provider(request).isPresent()))
                .toList();
    }

    boolean lacks(DebianPackage offered) {
        return !isInstalled(offered);
    }

    /** What apt-get printed when it was last asked what it would do. */
    String lastForecast() {
        return lastForecast;
    }

    /** The installed packages that are asked for. */
    List<DebianPackage> meeting(List<PackageRequest> requests) {
        return installed()
                .filter(known -> requests.stream().anyMatch(request -> request.names(known)))
                .toList();
    }

    /** @param repairing whether broken dependencies are mended too */
    Optional<Command> install(List<PackageRequest> all, boolean latest, boolean repairing) {
        List<PackageRequest> requests = all.stream()
                .filter(request -> !onlyUpgrade || installed().anyMatch(request::names))
                .toList();
        List<PackageRequest> lacking = lacking(requests);
        List<PackageRequest> asked = latest
                ? requests.stream()
                        .map(request -> provider(request).orElse(request))
                        .toList()
                : lacking;
        if (asked.isEmpty() && !repairing) return Optional.empty();
        // Of all that a pattern stands for, state=present leaves alone what is installed.
        boolean onlyNew = !latest
                && asked.stream()
                        .allMatch(request ->
                                request.version().isEmpty() && request.minimum().isEmpty())
                && asked.stream().anyMatch(PackageRequest::isPattern);
        List<String> action = new ArrayList<>();
        if (onlyNew) action.add("--no-upgrade");
        if (onlyUpgrade) action.add("--only-upgrade");
        if (repairing) action.add("--fix-broken");
        action.add("install");
        List<String> words = aptGet.words(action, operands(asked));
        lacking.forEach(request -> requireMinimum(request, words));
        List<DebianPackage> certain = lacking.stream()
                .filter(request -> !request.isPattern())
                .map(PackageRequest::presumed)
                .toList();
        return transaction(words, certain, List.of(), true);
    }

    private void requireMinimum(PackageRequest request, List<String> words) {
        if (request.minimum().isEmpty() || host.observe(new AptIndex()).unknown()) return;
        AptSimulation.Forecast forecast = host.observe(new AptSimulation(words));
        boolean met = Stream.concat(forecast.installed().stream(), installed()).anyMatch(request::matches);
        if (!met && forecast.refusal().isEmpty()) {
            throw HostFailure.missing("no available installation candidate for " + request + ">="
                    + request.minimum().get());
        }
    }

    Optional<Command> install(HostPath file) {
        DebianPackage offered = host.observe(new DebFile(file));
        if (isInstalled(offered)) return Optional.empty();
        return transaction(
                aptGet.words(List.of("install"), List.of(file.toString())), List.of(offered), List.of(), true);
    }

    /** apt has no file to make a forecast from, so the dependencies are not listed. */
    Optional<Command> install(DebDownload source, DebianPackage offered) {
        if (isInstalled(offered)) return Optional.empty();
        List<Object> words = new ArrayList<>(aptGet.words(List.of("install"), List.of()));
        words.add(Shell.script("\"$file\""));
        Command command = Command.of(Command.Kind.OPEN_ENDED, source.around(aptGet.run(words)));
        return Optional.of(withEffects(command, List.of(offered), List.of()));
    }

    Optional<Command> buildDependencies(List<PackageRequest> requests) {
        if (requests.isEmpty()) return Optional.empty();
        return transaction(aptGet.words(List.of("build-dep"), operands(requests)), List.of(), List.of(), true);
    }

    private static List<String> operands(List<PackageRequest> requests) {
        return requests.stream().map(PackageRequest::toString).toList();
    }

    Optional<Command> remove(List<PackageRequest> requests) {
        List<DebianPackage> doomed = database.stream()
                .filter(known -> purge || known.status() != DebianPackage.Status.CONFIGURATION_ONLY)
                .filter(known -> requests.stream().anyMatch(request -> request.matches(known)))
                .toList();
        if (doomed.isEmpty()) return Optional.empty();
        List<String> names = doomed.stream().map(DebianPackage::qualifiedName).toList();
        return transaction(aptGet.words(List.of("remove"), names), List.of(), doomed, false);
    }

    Optional<Command> upgrade(List<String> action) {
        return transaction(aptGet.words(action, List.of()), List.of(), List.of(), true);
    }

    Optional<Command> autoremove() {
        return transaction(aptGet.words(List.of("autoremove"), List.of()), List.of(), List.of(), false);
    }

    /**
     * apt's own forecast, laid over what earlier tasks of a dry run would have done, which apt cannot see. The two lists
     * are what is sure to come and to go, whatever it forecasts.
     */
    private Optional<Command> transaction(
            List<String> words, List<DebianPackage> coming, List<DebianPackage> going, boolean needsIndex) {
        boolean blind = host.observe(new AptIndex()).unknown();
        AptSimulation.Forecast forecast = host.observe(new AptSimulation(words));
        lastForecast = forecast.output();
        if (forecast.refusal().isPresent() && !blind)
            throw HostFailure.missing(forecast.refusal().get());
        List<DebianPackage> installed = new ArrayList<>(forecast.installed());
        installed.removeIf(this::isInstalled);
        if (installed.isEmpty()) installed.addAll(coming);
        List<DebianPackage> removed = database.stream()
                .filter(known -> purge || known.status() != DebianPackage.Status.CONFIGURATION_ONLY)
                .filter(known ->
                        going.contains(known) || forecast.removed().stream().anyMatch(known::isSame))
                .toList();
        if (installed.isEmpty() && removed.isEmpty()) {
            if (blind && needsIndex)
                throw HostFailure.missing("what is new is known only after the package index is refreshed");
            return Optional.empty();
        }
        Command command = Command.of(Command.Kind.OPEN_ENDED, aptGet.run(words));
        return Optional.of(withEffects(command, installed, removed));
    }

    private Command withEffects(Command plain, List<DebianPackage> installed, List<DebianPackage> removed) {
        Command command = plain;
        List<DebianPackage> after = new ArrayList<>(database);
        for (DebianPackage gone : removed) {
            after.remove(gone);
            command = command.described("package " + gone.name(), (purge ? "purge " : "remove ") + gone.shownVersion());
        }
        for (DebianPackage fresh : installed) {
            String phrase = after.stream()
                    .filter(known -> known.isSame(fresh) && known.status() == DebianPackage.Status.INSTALLED)
                    .findFirst()
                    .map(old -> old.shownVersion() + " -> ")
                    .orElse("install ");
            after.removeIf(fresh::isSame);
            after.add(fresh);
            command = command.described("package " + fresh.name(), phrase + fresh.shownVersion());
        }
        return command.causing(new DpkgDatabase(), List.copyOf(after));
    }

    /** The installed package that stands for a virtual one. */
    private Optional<PackageRequest> provider(PackageRequest request) {
        if (request.version().isPresent() || request.minimum().isPresent() || isInstalled(request))
            return Optional.empty();
        return installed()
                .filter(known -> known.provides().contains(request.name()))
                .findFirst()
                .filter(known -> !host.observe(new RealPackage(request.name())))
                .map(known -> new PackageRequest(known.name(), Optional.empty(), Optional.empty(), Optional.empty()));
    }

    private boolean isInstalled(PackageRequest request) {
        return installed().anyMatch(request::matches);
    }

    private boolean isInstalled(DebianPackage offered) {
        return installed()
                .anyMatch(known -> known.isSame(offered) && known.version().equals(offered.version()));
    }

    private Stream<DebianPackage> installed() {
        return database.stream().filter(known -> known.status() == DebianPackage.Status.INSTALLED);
    }
}
