package hpcplay.module.hpc.determined;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hpcplay.transport.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The scripts that measure. Each calls the functions of one file among the resources, and judges nothing. */
record Probes(Setup setup) {
    private static final Map<String, String> FILES = new ConcurrentHashMap<>();
    private static final String BEACON_SECONDS = "900";

    Shell masterYaml() {
        return script(
                "admin",
                Stream.of(MasterYaml.FILE, MasterYaml.STARTING_FILE)
                        .map(file -> Shell.of("ask", file, "cat", file))
                        .toList());
    }

    /** The password stays in shell variables and the environment of psql, out of the process list. */
    Shell admin(String databasePassword) {
        List<Shell> calls = new ArrayList<>(List.of(
                Shell.of("machine"),
                Shell.of("account", setup.user()),
                Shell.of("launcher"),
                Shell.of("ask", "scratch", "df", "-PkT", Setup.SCRATCH),
                Shell.of(
                        "database",
                        setup.databaseHost(),
                        setup.databasePort(),
                        setup.databaseName(),
                        setup.databaseUser(),
                        databasePassword),
                Shell.of("slurm"),
                Shell.of("pbs")));
        Settings settings = setup.settings();
        settings.sources().forEach(source -> calls.add(Shell.of("fetch", source.url(), settings.proxy())));
        return script("admin", calls);
    }

    Shell worker() {
        return script("worker", List.of(Shell.of("worker", setup.user(), runtimeFolders())));
    }

    Shell pbsServer() {
        return script("pbs-server", List.of(Shell.of("pbs_server")));
    }

    Shell open() {
        List<Shell> calls = new ArrayList<>();
        setup.sharedFolders()
                .forEach(folder -> calls.add(Shell.of("mark", setup.user(), folder, mark(), BEACON_SECONDS)));
        Setup.PORTS.forEach(port -> calls.add(Shell.of("listen", port.toString(), setup.token(), BEACON_SECONDS)));
        return script("beacons", calls);
    }

    Shell reach(Answers opened) {
        List<Shell> calls = new ArrayList<>();
        calls.add(Shell.of("reach", setup.masterHost(), setup.settings().address())
                .args(Setup.PORTS));
        marked(opened).forEach(folder -> calls.add(Shell.of("read_mark", setup.user(), folder, mark())));
        return script("worker", calls);
    }

    Shell close(Answers opened) {
        List<Shell> calls = new ArrayList<>();
        for (int port : Setup.PORTS) {
            opened.text("listen " + port)
                    .filter(text -> text.matches("\\d+"))
                    .ifPresent(pid -> calls.add(Shell.of("unlisten", String.valueOf(port), pid, setup.token())));
        }
        // A write that failed or hung may still have made its file.
        setup.sharedFolders().forEach(folder -> calls.add(Shell.of("unmark", setup.user(), folder, mark())));
        return script("beacons", calls);
    }

    /** A plain job, and one with a container if the scheduler has GPUs. */
    Shell jobs(Answers admin) {
        String gpuScript =
                program("gpu-job", setup.runtime().orElse(""), setup.settings().image());
        List<Shell> calls = new ArrayList<>();
        if (setup.uses("pbs") && admin.get("qstat").ok()) {
            calls.add(job("pbs_job", "job", 1, "exit 0"));
            if (PbsNode.in(admin).stream().anyMatch(node -> node.gpus() > 0)) {
                calls.add(job("pbs_job", "gpu job", 5, gpuScript).args(List.of("-l", "select=1:ngpus=1")));
            }
        } else if (setup.uses("slurm") && admin.get("sinfo").ok()) {
            List<SlurmNode> nodes = SlurmNode.in(admin);
            calls.add(job("slurm_job", "job", 1, runtimeFolders()).option("-p", SlurmNode.partitionFor(nodes)));
            Optional<String> withGpus = SlurmNode.partitionFor(
                    nodes.stream().filter(node -> node.gpus() > 0).toList());
            withGpus.ifPresent(partition -> calls.add(
                    job("slurm_job", "gpu job", 5, gpuScript).args(List.of("-p", partition, "--gres=gpu:1"))));
        }
        return script("jobs", calls);
    }

    private Shell job(String function, String heading, int minutes, String script) {
        return Shell.of(function, heading, setup.user(), setup.token())
                .args(List.of(setup.settings().jobWait(), minutes, script));
    }

    private String mark() {
        return "." + setup.token();
    }

    private List<String> marked(Answers opened) {
        return setup.sharedFolders().stream()
                .filter(folder -> opened.get("mark " + folder).ok()
                        || opened.get("other mark " + folder).ok())
                .toList();
    }

    private String runtimeFolders() {
        return program("runtime-folders", setup.find("ENROOT_RUNTIME_PATH").orElse(""));
    }

    /** A whole script with its arguments, for another shell to run. */
    private static String program(String name, String... arguments) {
        return Shell.of("set").operands((Object[]) arguments).text() + "\n" + file(name);
    }

    Shell script(String functions, List<Shell> calls) {
        Settings settings = setup.settings();
        return Shell.script("begin {} {}\n{}\nexit 0", settings.patience(), settings.path(), Shell.lines(calls))
                .using(file("ask"), file(functions));
    }

    private static String file(String name) {
        return FILES.computeIfAbsent(name, Probes::load);
    }

    private static String load(String name) {
        try (InputStream stream = requireNonNull(Probes.class.getResourceAsStream(name + ".sh"))) {
            return new String(stream.readAllBytes(), UTF_8).replaceAll("(?m)^ *#.*\n", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
