package hpcplay.module;

import hpcplay.lab.Cluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One container on which things go wrong. It has the files of {@code module-faults} in {@link #FILES}. */
record FaultLab(Cluster cluster, Path folder) implements AutoCloseable {
    static final String HOST = "node01";
    static final String FILES = "/srv/shared/module-faults/";

    private static final Path FIXTURES =
            Path.of("src/test/resources/module-faults").toAbsolutePath();

    static FaultLab up(String name, Path folder, String... offered) {
        List<String> packages =
                Stream.concat(Stream.of("strace"), Stream.of(offered)).toList();
        Cluster cluster = Cluster.up(name, Cluster.DEBIAN_13, packages, HOST);
        cluster.share(FIXTURES);
        cluster.inventory(folder, "[head]\nnode01\n[workers]\nnode01\n");
        return new FaultLab(cluster, folder);
    }

    Cluster.Run run(String... tasks) {
        String play = "- hosts: node01\n  gather_facts: false\n  become: true\n  tasks:\n    - ";
        try {
            return play(Files.writeString(folder.resolve("tasks.yml"), play + String.join("\n    - ", tasks)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Cluster.Run fixture(String playbook, String... flags) {
        return play(FIXTURES.resolve(playbook), flags);
    }

    Cluster.Run play(Path playbook, String... flags) {
        List<String> all = new ArrayList<>(List.of(playbook.toString(), "-i", folder + "/hosts"));
        all.addAll(List.of(flags));
        return cluster.hpcplay(all.toArray(String[]::new));
    }

    /** Runs shell text that must succeed, and returns its output. */
    String root(String script) {
        return cluster.root(HOST, script);
    }

    @Override
    public void close() {
        cluster.close();
    }
}
