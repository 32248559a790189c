package hpcplay.transport;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Fifty hosts behind a bastion whose sshd has Debian's settings. */
final class BastionIT extends PlaybookLab {
    private static final int BEHIND = 50;

    @Override
    int hostCount() {
        return 1 + BEHIND;
    }

    /** All keys are new, so fifty logins also add to one known_hosts at once. */
    @Test
    void noneIsDropped() {
        write(knownHosts(), "");
        String options = String.join(
                " ", configured(host, "StrictHostKeyChecking accept-new").sshArguments());
        String inventory = read(fleet.inventory())
                .replaceAll("ansible_ssh_common_args=.*", "ansible_ssh_common_args='" + options + " -J " + host + "'");
        Project.Ran ran = new Project(folder)
                .write("hosts", inventory + "ansible_timeout=60\n")
                .play("- {hosts: 'nodes:!node001', gather_facts: false, tasks: [ping: ]}");

        ran.exited(0);
        assertThat(IntStream.rangeClosed(2, hostCount()).mapToObj(i -> ran.recap("node%03d".formatted(i))))
                .containsOnly("ok=1");
        String key = hostKey("ed25519");
        assertThat(read(knownHosts()).lines())
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, hostCount())
                        .mapToObj(i -> "[%s]:%d %s".formatted(fleet.address(i), fleet.port(), key))
                        .toList());
    }
}
