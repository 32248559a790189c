package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A reader's machine beside a lab: a folder from {@code hpcplay init}, a home, and {@code hpcplay} and {@code ssh} on
 * the path. The hosts answer to their names, so examples run as they are printed.
 */
record Desk(String labName, Cluster hosts, Project project) implements AutoCloseable {
    /** The manual's names for a jump host, which all stand for the lab's last host. */
    private static final String BASTIONS = "bastion head.example.org login.example.org";

    /** What any run on bare containers warns of. */
    private static final Pattern OF_THE_LAB =
            Pattern.compile("Slurm is not installed yet|(it|this) is a container|a container cannot set the clock");

    static Desk up(String labName, Path folder, String... names) {
        Cluster hosts = Cluster.up(labName, Cluster.DEBIAN_13, names);
        Desk desk = new Desk(labName, hosts, new Project(folder.resolve("cluster")));
        desk.furnish(names);
        desk.sh("rm hosts; hpcplay init .").succeeded();
        return desk;
    }

    private void furnish(String... names) {
        String connection = project.read(hosts.inventory(project.path(""), "").toString());
        Path key = Path.of(connection.replaceFirst("(?s).*private_key_file=(\\S+).*", "$1"));
        StringBuilder config = new StringBuilder();
        for (String name : names) config.append(alias(name, name));
        config.append(alias("head", names[0])).append(alias(BASTIONS, names[names.length - 1]));
        config.append("Host *\n  User admin\n  BatchMode yes\n  IdentityFile %s\n  UserKnownHostsFile %s\n"
                .formatted(key, key.resolveSibling("known_hosts")));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = Cluster.ROOT.resolve("engine/target/hpcplay.jar").toString();
        String hpcplay = "exec {} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Duser.home=\"$HOME\" -jar {} \"$@\"";
        project.write("../ssh_config", config.toString());
        program("hpcplay", Shell.script(hpcplay, java, jar).text());
        program("ssh", "exec /usr/bin/ssh -F \"$HOME/ssh_config\" \"$@\"");
    }

    private String alias(String aliases, String host) {
        return "Host %s\n  HostName %s\n".formatted(aliases, hosts.address(host));
    }

    /** Puts a shell script on the path. */
    void program(String name, String script) {
        project.write("../bin/" + name, "#!/bin/sh\n" + script + "\n")
                .program("chmod", "+x", "../bin/" + name)
                .exited(0);
    }

    /** Runs commands in the folder, up to the first that fails. */
    Cluster.Run sh(String commands) {
        Shell start = Shell.script(
                "export HOME={}; PATH=$HOME/bin:$PATH; unset HPCPLAY_STATE XDG_STATE_HOME; cd {}\n",
                project.path("..").normalize().toString(),
                project.path("").toString());
        return hosts.run("bash", "-ec", start.text() + commands);
    }

    /** The output of commands that must succeed, with no warning but the lab's own and those with these words. */
    String quietly(String commands, String... expectedWarnings) {
        String output = sh(commands).succeeded().output();
        assertThat(output.lines())
                .filteredOn(line ->
                        line.contains("[WARNING]") && !OF_THE_LAB.matcher(line).find())
                .as("warnings of %s", commands)
                .allMatch(line -> List.of(expectedWarnings).stream().anyMatch(line::contains));
        return output;
    }

    /** Writes the inventory and {@code group_vars/all.yml}. */
    Desk describe(String inventory, String variables) {
        project.write("hosts", inventory).write("group_vars/all.yml", variables);
        return this;
    }

    String root(String host, String script) {
        return hosts.shellAsRoot(host, "set -e\n" + script).succeeded().output().strip();
    }

    /** Runs shell text as an ordinary user who may use sudo. */
    String user(String host, String script) {
        return hosts.shell(host, "set -e\n" + script).succeeded().output().strip();
    }

    void install(String host, String packages) {
        root(
                host,
                "apt-get -qq update; DEBIAN_FRONTEND=noninteractive apt-get -qqy --no-install-recommends install "
                        + packages);
    }

    void put(String host, String path, String text) {
        root(
                host,
                Shell.script("printf %s {} | install -D /dev/stdin {}", text, path)
                        .text());
    }

    /** Gives the host two Pascal cards and a Volta, as a stand-in for {@code nvidia-smi} tells of them. */
    void fitGpus(String host) {
        put(host, "/usr/bin/nvidia-smi", project.read(Cluster.ROOT + "/engine/src/test/resources/nvidia/nvidia-smi"));
        put(host, "/etc/stand-in-gpus", "0,Tesla P40,Pascal\n1,Tesla P40,Pascal\n2,Tesla V100,Volta\n");
        root(host, "nvidia-smi");
    }

    /** Builds a package at this path in the folder, of the files that the shell text makes. */
    void deb(String path, String name, String version, String files) {
        String control = "Package: %s\nVersion: %s\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n";
        project.write("../" + name + "/DEBIAN/control", control.formatted(name, version));
        String build = "(cd ../$1\n" + files + "\nchmod -R 755 .); mkdir -p ${0%/*}; dpkg-deb -Zgzip --build ../$1 $0";
        project.program("sh", "-ec", build, path, name).exited(0);
    }

    /** Cuts the host's power, and boots a bare one in its place. */
    void replace(String host) {
        String lab = Cluster.ROOT.resolve("lab/cluster").toString();
        project.program("env", "LAB_NAME=" + labName, "LAB_SUITE=" + Cluster.DEBIAN_13, lab, "replace", host)
                .exited(0);
    }

    @Override
    public void close() {
        hosts.close();
    }
}
