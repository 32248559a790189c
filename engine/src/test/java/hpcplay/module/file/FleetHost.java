package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Fleet;
import hpcplay.source.SourceFiles;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Connections;
import hpcplay.transport.NoTerminal;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;

/** One host behind a real sshd, with the accounts alice and bob, and a project whose tasks run there as root. */
final class FleetHost implements AutoCloseable {
    private final Fleet fleet;
    private final Connections connections = new Connections(new NoTerminal());
    private final Connection root;
    private final Project project;

    FleetHost(String name, Path folder) {
        fleet = Fleet.up(name, 1);
        root = connect("root");
        project = new Project(folder).write("hosts", SourceFiles.read(fleet.inventory()));
        shell("useradd -m alice; useradd -m bob");
    }

    Project project() {
        return project;
    }

    /** Connections of different names are apart. */
    Connection connect(String name) {
        return connections.to(name, fleet.target(1, "root"));
    }

    Project.Ran play(String tasks, String... options) {
        return project.play(
                "- hosts: nodes\n  become: true\n  gather_facts: false\n  tasks:\n" + tasks.indent(2), options);
    }

    /** Runs shell text as root, which must succeed, and returns what it prints. */
    String shell(String text) {
        Reply reply = attempt("set -e; umask 022\n" + text);
        assertThat(reply.status()).as(reply.complaint()).isZero();
        return reply.stdout();
    }

    String shellAs(String user, String text) {
        return shell(
                Shell.script("cd /; runuser -u {} -- sh -ec {}", user, text).text());
    }

    Reply attempt(String text) {
        return root.run(Account.LOGIN, Request.of(Shell.stored(text, List.of())));
    }

    /** Runs the script that {@code --save-scripts} has written into this folder of the project. */
    Reply replay(String folder) {
        return attempt(Shell.script("printf %s {} >/run/script && sh /run/script", project.read(folder + "/node001.sh"))
                .text());
    }

    /** A line for each path below the folders, with its kind, owner, mode, link target and checksum. */
    String tree(String folders) {
        return shell("find " + folders + " \\( -type f -printf '%p %u:%g %m ' -exec sh -c 'cksum <\"$0\"' {} \\; \\)"
                + " -o -printf '%p %y %u:%g %m %l\\n' | sort");
    }

    @Override
    public void close() {
        connections.close();
        fleet.close();
    }
}
