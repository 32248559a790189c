package hpcplay.transport;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A lab for whole playbooks, run through the command line. */
abstract class PlaybookLab extends SshLab {
    /** A folder whose inventory has the fleet's hosts as {@code nodes}, and then these lines. */
    Project project(String moreInventory) {
        return new Project(folder).write("hosts", read(fleet.inventory()) + "ansible_timeout=60\n" + moreInventory);
    }

    /** The command that runs the folder's site.yml with the packaged jar, in a process of its own. */
    List<String> packaged(List<String> javaOptions, String... options) {
        List<String> command = new ArrayList<>(List.of("env", "ANSIBLE_CONFIG=/dev/null", "HPCPLAY_STATE=" + folder));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.addAll(javaOptions);
        command.addAll(
                List.of("-jar", Path.of("target/hpcplay.jar").toAbsolutePath().toString()));
        command.addAll(List.of("site.yml", "-i", "hosts"));
        command.addAll(List.of(options));
        return command;
    }

    void install(String path, String script) {
        asRoot("printf %s {} | install -D /dev/stdin {}", "#!/bin/sh\n" + script, path);
    }
}
