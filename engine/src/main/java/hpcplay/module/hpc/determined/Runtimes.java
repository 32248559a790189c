package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;
import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;
import static hpcplay.module.hpc.determined.Requirement.Cause.VERSION;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A worker's container runtime: the one that master.yaml names, or else the best that it has. */
record Runtimes(Cluster cluster) implements Subject {
    private static final List<Software> RUNTIMES =
            List.of(Software.APPTAINER, Software.SINGULARITY, Software.WORKER_PODMAN, Software.ENROOT);
    private static final Requirement RUNTIME = new Requirement(
            "Container runtime",
            String.join(
                    " or ",
                    RUNTIMES.stream()
                            .map(runtime -> runtime.title() + " " + runtime.least())
                            .toList()),
            CONFIGURATION);

    /** The findings on one runtime. */
    private record Candidate(Finding version, Finding setUp) {}

    @Override
    public List<Finding> of(Worker worker) {
        Optional<String> named = cluster.setup().runtime();
        // With "container_runtime: none", site.yml leaves the runtime to the site.
        boolean declined = cluster.setup().manager("container_run_type").equals(Optional.of("none"));
        Candidate best = RUNTIMES.stream()
                .filter(runtime -> named.map(name -> serves(runtime, name)).orElse(true))
                .flatMap(runtime -> candidate(runtime, worker.survey()))
                .min(Comparator.comparing((Candidate found) -> found.version().status())
                        .thenComparing(found -> found.setUp().status()))
                .orElseGet(() -> new Candidate(
                        RUNTIME.causedBy(declined ? SITE : CONFIGURATION)
                                .fail(
                                        named.map(name -> "no " + name + ", which master.yaml names")
                                                .orElse("none is installed"),
                                        "Install one: see container_runtime."),
                        RuntimeSetup.READY.unmeasured("there is no runtime", "Install one.")));
        return List.of(best.version(), best.setUp());
    }

    private static String command(Software runtime) {
        return runtime.title().toLowerCase(Locale.ROOT);
    }

    private static boolean serves(Software runtime, String name) {
        return command(runtime).equals(name) || (runtime == Software.APPTAINER && name.equals("singularity"));
    }

    private Stream<Candidate> candidate(Software asked, Answers survey) {
        Answer answer = survey.get(command(asked));
        if (answer.notInstalled()) return Stream.empty();
        if (!answer.ok()) {
            Finding broken = answer.ended()
                    ? RUNTIME.fail(asked.title() + " does not run: " + answer.complaint(), "Repair the installation.")
                    : RUNTIME.unmeasured(answer);
            return Stream.of(new Candidate(broken, RuntimeSetup.READY.unmeasured(answer)));
        }
        // Apptainer also answers to the name singularity.
        Software runtime = answer.text().contains("apptainer version") ? Software.APPTAINER : asked;
        Finding version = Software.versionIn(answer.text())
                .map(found -> RUNTIME.causedBy(VERSION)
                        .required(runtime.accepts(found), runtime.title() + " " + found.text(), runtime.fix()))
                .orElseGet(() -> RUNTIME.unmeasured(runtime.title() + " names no version"));
        return Stream.of(
                new Candidate(version, new RuntimeSetup(survey, cluster.jobs().get("job")).judge(command(asked))));
    }
}
