package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans one run of dnf or zypper at a time. Each plan is empty if the host needs none. The tool's own forecast is laid
 * over what earlier tasks of a dry run would have done, which the tool cannot see.
 */
final class RpmTransactions {
    /** @param beyondRpm whether it changes something that rpm's database does not show */
    record Transaction(Command command, boolean beyondRpm) {
        <T> Transaction causing(Observation<T> observation, T answer) {
            return new Transaction(command.causing(observation, answer), beyondRpm);
        }
    }

    private final RpmTool tool;
    private final Host host;
    private final RpmPresence presence;
    private final boolean refreshed;
    private final List<String> warnings = new ArrayList<>();
    private final List<RpmPackage> downloaded = new ArrayList<>();

    /** @param refreshed whether the index was really brought up to date in this task */
    RpmTransactions(RpmTool tool, Host host, boolean refreshed) {
        this.tool = tool;
        this.host = host;
        this.presence = new RpmPresence(tool, host);
        this.refreshed = refreshed;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    List<RpmPackage> downloaded() {
        return List.copyOf(downloaded);
    }

    /** Installs what {@link RpmPresence#lacking} found, and upgrades nothing that need not be. */
    Optional<Transaction> install(List<RpmRequest> lacking) {
        lacking.forEach(this::requireFile);
        List<RpmRequest> asked = lacking.stream().flatMap(this::expanded).toList();
        List<RpmRequest> wanted =
                asked.stream().filter(request -> !isHeldBack(request, asked)).toList();
        if (wanted.isEmpty()) return Optional.empty();
        List<String> words = tool.install(wanted);
        RpmForecast forecast = forecast(words);
        if (wanted.stream().noneMatch(this::isUnread)) accept(forecast);
        boolean trusted = forecast.refusal().isEmpty() && !forecast.partial();
        List<RpmPackage> coming = !forecast.arriving().isEmpty()
                ? List.of()
                : wanted.stream()
                        .filter(request -> !(trusted && isUnread(request)))
                        .map(request -> presence.inFile(request).orElseGet(request::presumed))
                        .toList();
        return transaction(words, forecast, coming, List.of());
    }

    /** Upgrades installed packages; all of them if none is given. */
    Optional<Transaction> upgrade(List<RpmRequest> installed) {
        return asForecast(tool.upgrade(installed));
    }

    Optional<Transaction> remove(List<RpmPackage> doomed) {
        return doomed.isEmpty() ? Optional.empty() : removal(tool.remove(doomed), doomed);
    }

    /** An action that only takes packages away. */
    Optional<Transaction> removal(List<String> words, List<RpmPackage> doomed) {
        RpmForecast forecast = host.observe(tool.forecast(words));
        if (forecast.refusal().isPresent())
            throw HostFailure.missing(forecast.refusal().get());
        return transaction(words, forecast, List.of(), doomed);
    }

    /** An action of which only the tool knows whether it has work to do. */
    Optional<Transaction> asForecast(List<String> words) {
        RpmForecast forecast = forecast(words);
        accept(forecast);
        Optional<Transaction> known = transaction(words, forecast, List.of(), List.of());
        if (known.isPresent() || !isBlind(forecast)) return known;
        return Optional.of(new Transaction(
                Command.of(Command.Kind.OPEN_ENDED, tool.run(words))
                        .described("package index", "take what is new in it " + Value.Unknown.PLACEHOLDER),
                false));
    }

    /** An action on a group or stream that is known to be needed, whatever the tool can foresee of it. */
    Transaction certain(List<String> words, String subject, String phrase) {
        RpmForecast forecast = forecast(words);
        accept(forecast);
        Command command = transaction(words, forecast, List.of(), List.of())
                .map(Transaction::command)
                .orElseGet(() ->
                        Command.of(Command.Kind.OPEN_ENDED, tool.run(words)).described("package " + subject, phrase));
        return new Transaction(command, true);
    }

    private RpmForecast forecast(List<String> words) {
        return !refreshed && tool.isMisled(host)
                ? RpmForecast.nothing(Optional.empty(), true)
                : host.observe(tool.forecast(words));
    }

    private void accept(RpmForecast forecast) {
        if (forecast.refusal().isPresent() && !isBlind(forecast))
            throw HostFailure.missing(forecast.refusal().get());
    }

    private boolean isBlind(RpmForecast forecast) {
        return !refreshed && (forecast.partial() || new RepositoryFiles(tool.repositories()).indexIsToChange(host));
    }

    /** A file that an earlier task of a dry run would have copied, or one behind a proxy that only the tool knows. */
    private boolean isUnread(RpmRequest request) {
        return request.kind() == RpmRequest.Kind.FILE
                && presence.inFile(request).isEmpty();
    }

    private void requireFile(RpmRequest request) {
        boolean local = request.kind() == RpmRequest.Kind.FILE && request.name().startsWith("/");
        if (local
                && !host.observe(PathQuery.status(HostPath.of(request.name())))
                        .followed()
                        .exists())
            throw HostFailure.missing("there is no " + request.name() + " on this host; copy it there first");
    }

    /** Of all that a pattern stands for, the packages that are not installed. The tool would upgrade the others. */
    private Stream<RpmRequest> expanded(RpmRequest request) {
        if (!request.isPattern() || presence.byName(request).isEmpty()) return Stream.of(request);
        return request.among(forecast(tool.install(List.of(request))).added()).stream()
                .filter(fresh -> database().stream().noneMatch(fresh::isSame))
                .map(fresh -> RpmRequest.named(fresh.toString()));
    }

    private boolean isHeldBack(RpmRequest request, List<RpmRequest> all) {
        if (tool.mayDowngrade(request)) return false;
        List<RpmPackage> offered = isUnread(request)
                ? forecast(tool.install(List.of(request))).replacing()
                : presence.inFile(request)
                        .map(List::of)
                        .orElseGet(
                                () -> request.among(forecast(tool.install(all)).replacing()));
        Optional<RpmPackage> newer = database().stream()
                .filter(known -> offered.stream().anyMatch(known::isNewerThan))
                .findFirst();
        newer.ifPresent(known -> warnings.add(known + " is newer than " + request
                + ", and stays; allow_downgrade (dnf) or oldpackage (zypper) would replace it"));
        return newer.isPresent();
    }

    /** The two lists are what is sure to come and to go, whatever is forecast. */
    private Optional<Transaction> transaction(
            List<String> words, RpmForecast forecast, List<RpmPackage> coming, List<RpmPackage> going) {
        if (tool.onlyDownloads()) return download(words, concat(forecast.arriving(), coming));
        List<RpmPackage> after = new ArrayList<>(database());
        List<Difference.Note> notes = new ArrayList<>();
        for (RpmPackage gone : concat(going, forecast.removed())) {
            if (after.remove(gone)) notes.add(note(gone, "remove "));
        }
        for (RpmPackage fresh : concat(forecast.arriving(), coming)) {
            if (after.contains(fresh)) continue;
            Optional<RpmPackage> old = after.stream()
                    .filter(known -> known.isSame(fresh)
                            && (known.version().isEmpty() || !forecast.added().contains(fresh)))
                    .findFirst();
            old.ifPresent(after::remove);
            after.add(fresh);
            notes.add(
                    note(fresh, old.map(known -> known.shownVersion() + " -> ").orElse("install ")));
        }
        notes.addAll(forecast.others());
        if (notes.isEmpty()) return Optional.empty();
        Command command =
                Command.of(Command.Kind.OPEN_ENDED, tool.run(words)).causing(new RpmDatabase(), List.copyOf(after));
        for (Difference.Note note : notes) command = command.described(note.subject(), note.phrase());
        return Optional.of(new Transaction(command, !forecast.others().isEmpty()));
    }

    private Optional<Transaction> download(List<String> words, List<RpmPackage> packages) {
        downloaded.addAll(packages);
        Command command = Command.of(Command.Kind.OPEN_ENDED, tool.run(words));
        for (RpmPackage fetched : packages)
            command = command.described("package " + fetched.name(), "download " + fetched.shownVersion());
        return packages.isEmpty() ? Optional.empty() : Optional.of(new Transaction(command, true));
    }

    private List<RpmPackage> database() {
        return host.observe(new RpmDatabase());
    }

    private static Difference.Note note(RpmPackage concerned, String verb) {
        return new Difference.Note("package " + concerned.name(), verb + concerned.shownVersion());
    }

    private static List<RpmPackage> concat(List<RpmPackage> first, List<RpmPackage> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
