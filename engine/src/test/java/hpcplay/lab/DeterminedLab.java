package hpcplay.lab;

import hpcplay.cli.Project;
import java.nio.file.Path;

/** Lab hosts with a project folder whose inventory has an admin node for Determined. */
record DeterminedLab(Cluster hosts, Project project) implements AutoCloseable {
    static final String STARTING_CONFIG = "/etc/determined/master.yaml.hpcplay";

    static DeterminedLab up(String name, String suite, Path folder, String groups, String... nodes) {
        Project project = new Project(folder);
        Cluster hosts = Cluster.up(name, suite, nodes);
        hosts.inventory(folder, groups);
        return new DeterminedLab(hosts, project);
    }

    void settings(String variables) {
        project.write("group_vars/all.yml", variables);
    }

    Cluster.Run site(String... flags) {
        return play("playbooks/site.yml", flags);
    }

    Cluster.Run play(String playbook, String... flags) {
        return hosts.play(playbook, project.path("hosts"), flags);
    }

    /** Runs shell text that must succeed, and returns its output. */
    String root(String node, String script) {
        return hosts.root(node, script);
    }

    /** Builds a package of an empty program and one file. Its installation starts its service, as Determined's does. */
    Path deb(String name, String version, String file, String content) {
        String tree = name + "_" + version;
        project.write(tree + file, content)
                .write(tree + "/usr/bin/" + name, "#!/bin/sh\n")
                .write(tree + "/DEBIAN/conffiles", file.startsWith("/etc") ? file + "\n" : "")
                .write(tree + "/DEBIAN/postinst", """
                        #!/bin/sh
                        echo %s >>/var/log/installed-packages
                        /usr/sbin/policy-rc.d %s start || exit 0
                        echo started >>/var/log/installed-packages
                        """.formatted(tree, name))
                .write(tree + "/DEBIAN/control", """
                        Package: %s
                        Version: %s
                        Architecture: all
                        Maintainer: Nobody <nobody@example.org>
                        Description: made by a test
                        """.formatted(name, version));
        project.program("sh", "-ec", "chmod -R 755 $0; dpkg-deb -z1 -Zgzip --build $0", tree)
                .exited(0);
        return project.path(tree + ".deb");
    }

    @Override
    public void close() {
        hosts.close();
    }
}
