package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Outcome;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The course of one dnf or zypper task: the index first, then each transaction, planned when its turn comes. */
final class RpmCourse {
    /** Plans one transaction. */
    interface Stage extends Function<RpmTransactions, Optional<RpmTransactions.Transaction>> {}

    /** What the task did. A dry run has outcomes without replies. */
    record Summary(
            Result result,
            List<RpmPackage> installed,
            List<RpmPackage> removed,
            List<RpmPackage> downloaded,
            List<Outcome> outcomes) {}

    private final RpmTool tool;
    private final Host host;
    private final List<RpmRequest> requests;
    private final List<RpmPackage> before;
    private final List<Stage> stages = new ArrayList<>();
    private boolean needsIndex;

    RpmCourse(RpmTool tool, Host host, List<RpmRequest> requests) {
        this.tool = tool;
        this.host = host;
        this.requests = requests;
        this.before = host.observe(new RpmDatabase());
    }

    void add(Stage stage) {
        stages.add(stage);
        needsIndex = true;
    }

    void addWithoutIndex(Stage stage) {
        stages.add(stage);
    }

    void install(List<RpmRequest> wanted) {
        List<RpmRequest> lacking = new RpmPresence(tool, host).lacking(wanted);
        if (!lacking.isEmpty()) add(transactions -> transactions.install(lacking));
    }

    /** Upgrades those that are installed now. A file is its own latest version. */
    void upgrade(List<RpmRequest> wanted) {
        RpmPresence presence = new RpmPresence(tool, host);
        List<RpmRequest> installed = wanted.stream()
                .filter(request -> request.kind() == RpmRequest.Kind.PACKAGE && !isPinned(request, presence))
                .flatMap(request -> presence.meeting(request).stream())
                .map(known -> RpmRequest.named(known.name()))
                .distinct()
                .toList();
        if (!installed.isEmpty()) add(transactions -> transactions.upgrade(installed));
    }

    void remove(List<RpmRequest> unwanted, Function<RpmRequest, List<RpmPackage>> installed) {
        addWithoutIndex(transactions -> transactions.remove(unwanted.stream()
                .flatMap(request -> installed.apply(request).stream())
                .distinct()
                .toList()));
    }

    Step start(boolean updateCache, Function<Summary, Result> conclusion) {
        if (!updateCache && !needsIndex) return new Progress(false, conclusion).from(0);
        Command refresh = updateCache
                ? Command.of(Command.Kind.OPEN_ENDED, tool.refresh(true))
                        .causing(new RepositoryFiles(tool.repositories()), Optional.empty())
                        .described("package index", "refresh")
                : Command.of(Command.Kind.BOUNDED, tool.refresh(false));
        return new Step.Apply(
                List.of(refresh),
                outcomes -> new Progress(outcomes.get(0) instanceof Outcome.Applied, conclusion).from(0));
    }

    /** Whether it asks for a version that an upgrade could leave behind. */
    private static boolean isPinned(RpmRequest request, RpmPresence presence) {
        if (request.bound().isPresent())
            return !request.bound().get().operator().startsWith(">");
        return !request.isPattern()
                && presence.byName(request).stream()
                        .anyMatch(known -> request.name().startsWith(known.name() + "-"));
    }

    private final class Progress {
        private final RpmTransactions transactions;
        private final Function<Summary, Result> conclusion;
        private final List<Outcome> outcomes = new ArrayList<>();
        private boolean changed;

        Progress(boolean refreshed, Function<Summary, Result> conclusion) {
            this.transactions = new RpmTransactions(tool, host, refreshed);
            this.conclusion = conclusion;
        }

        Step from(int stage) {
            if (stage == stages.size()) return Step.done(conclusion.apply(summary()));
            return stages.get(stage)
                    .apply(transactions)
                    .<Step>map(planned -> new Step.Apply(List.of(planned.command()), made -> {
                        outcomes.addAll(made);
                        changed |= planned.beyondRpm() || !(made.get(0) instanceof Outcome.Applied);
                        return from(stage + 1);
                    }))
                    .orElseGet(() -> from(stage + 1));
        }

        private Summary summary() {
            List<RpmPackage> after = host.observe(new RpmDatabase());
            List<RpmPackage> installed = without(after, before);
            List<RpmPackage> removed = without(before, after);
            // For the record: the versions of the packages that the task names, and of all that came with them.
            Map<String, String> versions = new TreeMap<>();
            Stream.concat(requests.stream().flatMap(request -> request.among(after).stream()), installed.stream())
                    .forEach(known -> versions.put(known.name(), known.shownVersion()));
            Result result = Result.ok()
                    .changed(changed || !installed.isEmpty() || !removed.isEmpty())
                    .directing(new Directive.Packages(versions));
            if (!outcomes.isEmpty() && !result.changed()) {
                result = result.directing(
                        new Directive.Warn(
                                "the package manager found nothing to do, although a package seemed to be missing; look for a lock, an exclude or another vendor"));
            }
            for (String warning : transactions.warnings()) result = result.directing(new Directive.Warn(warning));
            return new Summary(result, installed, removed, transactions.downloaded(), List.copyOf(outcomes));
        }
    }

    private static List<RpmPackage> without(List<RpmPackage> packages, List<RpmPackage> others) {
        Set<RpmPackage> dropped = Set.copyOf(others);
        return packages.stream().filter(known -> !dropped.contains(known)).toList();
    }
}
