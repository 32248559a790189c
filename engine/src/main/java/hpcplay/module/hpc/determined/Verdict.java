package hpcplay.module.hpc.determined;

import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.determined.Finding.Status;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Every finding on every host, with those on one requirement together. */
record Verdict(List<Row> rows) {
    record Row(String host, Finding finding) {}

    static Verdict on(Cluster cluster) {
        Setup setup = cluster.setup();
        Answers admin = cluster.admin();
        List<Subject> subjects = List.of(
                new Machine(admin),
                new Network(cluster),
                new Internet(setup.settings(), admin),
                new Storage(cluster),
                new Programs(admin),
                new Database(cluster),
                new Account(setup, admin),
                new Launcher(setup, admin),
                new Scheduler(cluster),
                new Runtimes(cluster),
                new Gpus(cluster),
                new SlurmPolicy(cluster),
                new PbsPolicy(cluster),
                new PbsGpus(cluster));
        Map<String, List<Row>> byTitle = new LinkedHashMap<>();
        for (Subject subject : subjects) {
            add(byTitle, cluster.adminName(), subject.ofAdmin());
            cluster.workers().forEach(worker -> add(byTitle, worker.name(), subject.of(worker)));
        }
        return new Verdict(byTitle.values().stream().flatMap(List::stream).toList());
    }

    private static void add(Map<String, List<Row>> byTitle, String host, List<Finding> findings) {
        findings.forEach(
                finding -> byTitle.computeIfAbsent(finding.requirement().title(), title -> new ArrayList<>())
                        .add(new Row(host, finding)));
    }

    /** The requirements that fail on some host for such a cause. */
    List<String> failures(Predicate<Requirement.Cause> cause) {
        return rows.stream()
                .map(Row::finding)
                .filter(finding -> finding.status() == Status.FAIL
                        && cause.test(finding.requirement().cause()))
                .map(finding -> finding.requirement().title())
                .distinct()
                .toList();
    }

    List<Value> report() {
        return rows.stream()
                .map(row -> Fields.of(
                        "host", row.host(),
                        "requirement", row.finding().requirement().title(),
                        "needed", Finding.inert(row.finding().requirement().needed()),
                        "found", row.finding().found(),
                        "status", row.finding().status().word(),
                        "fix", row.finding().fix()))
                .toList();
    }
}
