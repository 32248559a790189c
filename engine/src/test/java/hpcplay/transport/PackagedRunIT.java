package hpcplay.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only a process of its own shows: its memory, its terminal, its log and the jar's manifest. */
final class PackagedRunIT extends PlaybookLab {
    private static final String PING = "- {hosts: nodes, gather_facts: false, tasks: [ping: ]}";

    @Test
    void manyHostsMayPrintMoreThanTheMemoryHolds() {
        flood(8, "5M");
    }

    @Test
    @Tag("slow")
    @Timeout(900)
    void aCommandMayPrintGigabytes() {
        flood(1, "1G");
    }

    /** Empty lines and bytes that are no UTF-8 cost the most memory. */
    private void flood(int hosts, String size) {
        Project project = project("[loud]\nloud[1:%d] ansible_host=%s\n".formatted(hosts, host))
                .write("site.yml", """
                        - hosts: loud
                          gather_facts: false
                          tasks:
                            - shell: yes '' | head -c {{ size }}; head -c {{ size }} /dev/urandom >&2; echo end
                              register: flood
                            - {command: echo next, register: next}
                            - assert:
                                that:
                                  - flood.output_cut and flood.rc == 0
                                  - flood.stderr != '' and flood.stdout_lines == []
                                  - next.stdout == 'next' and next.output_cut is undefined
                        """);
        Project.Ran ran = run(project, packaged(List.of("-Xmx64m"), "-e", "size=" + size));
        assertThat(ran.exited(0).err()).contains("output was too long and is cut");
    }

    @Test
    void anUnknownKeyIsAskedAboutOnATerminalAndRefusedElsewhere() throws IOException {
        Project project = trusting("", "ask");
        assertThat(run(project, packaged(List.of())).exited(4).out()).contains("is not known", fingerprint());

        String command = Shell.of("exec").args(packaged(List.of())).text();
        assertThat(onTerminal(command, "no")).contains(fingerprint(), "unreachable=1");
        assertThat(read(folder.resolve("trusted"))).isEmpty();
        // Java has no console when the output goes into a pipe.
        assertThat(onTerminal(command + " | cat", "yes")).contains(fingerprint(), "ok=1");
        assertThat(read(folder.resolve("trusted"))).contains(hostKey("ed25519"));
    }

    @Test
    void aChangedKeyComesWithTheCommandThatForgetsTheOldOne() {
        String old = "[%s]:%d %s\n".formatted(host, fleet.port(), publicKey(fleet.key()));
        assertThat(run(trusting(old, "no"), packaged(List.of())).exited(0).err())
                .contains("has changed", fingerprint());

        Project project = trusting(old, "accept-new");
        String refusal = project.play(PING).exited(4).out();
        assertThat(refusal).contains("has changed", fingerprint());
        project.program("sh", "-c", refusal.replaceAll("(?s).*run: (ssh-keygen [^\n]*).*", "$1"))
                .exited(0);
        project.play(PING).exited(0);
    }

    @Test
    void aRevokedKeyComesWithTheWayToReplaceIt() {
        assertThat(trusting("@revoked * " + hostKey("ed25519"), "no")
                        .play(PING)
                        .exited(4)
                        .out())
                .contains("is revoked", fingerprint(), "ssh-keygen -A");
    }

    /** Each of the three needs classes that only a multi-release jar offers. */
    @Test
    void theJarSpeaksEd25519AndX25519AndUsesTheAgent() {
        String server = startServer("HostKey=/etc/ssh/ssh_host_ed25519_key", "KexAlgorithms=curve25519-sha256");
        Target.Ssh target = configured(server, "IdentityFile none\nIdentityAgent SSH_AUTH_SOCK");
        Project project = new Project(folder)
                .write("site.yml", PING)
                .write(
                        "hosts",
                        "[nodes]\n%s ansible_ssh_args='%s'".formatted(server, String.join(" ", target.sshArguments())));
        Shell withKey = Shell.script("ssh-add -q {} && {}", fleet.key(), packaged(List.of()));
        project.program("ssh-agent", "sh", "-c", withKey.text()).exited(0);
    }

    @Test
    void secretsReachNoLogAndNoProcessList() {
        String marker = "Marker" + Protocol.randomWord();
        addUser("keeper", marker + "-password");
        asRoot("usermod -aG sudo keeper");
        String look = "sleep 0.2; ps -eww -o args >>/tmp/listed; echo \\\"$TOKEN\\\" $(cat) >>/tmp/given";
        Project project = project("")
                .write("vault", "key\n")
                .write("files/look", "#!/bin/sh\n" + look.replace("\\", ""))
                .write("host_vars/node001.yml", """
                        ansible_user: keeper
                        ansible_ssh_extra_args: -oPubkeyAuthentication=no
                        ansible_password: %1$s-password
                        ansible_become_password: %1$s-password
                        token: %1$s-token
                        """.formatted(marker))
                .write("site.yml", """
                        - hosts: nodes
                          become: true
                          environment: {TOKEN: "{{ token }}"}
                          tasks:
                            - shell: {cmd: "%1$s", stdin: "{{ token }}"}
                            - shell: {cmd: "%1$s", stdin: "{{ token }}{{ ' ' * 50000 }}"}
                            - script: look
                            - {shell: {cmd: "%1$s", stdin: "{{ token }}"}, async: 60, poll: 0, register: job}
                            - async_status: {jid: "{{ job.ansible_job_id }}"}
                              register: state
                              until: state.finished
                              retries: 60
                              delay: 1
                            - {shell: {cmd: "cat; printenv TOKEN >&2; exit 1", stdin: "{{ token }}"}, ignore_errors: true}
                            - {ping: , become_user: daemon, become_flags: --nonsense}
                        """.formatted(look));
        String vault = project.path("vault").toString();
        String variables = project.path("host_vars/node001.yml").toString();
        Project.hpcplay("vault", "encrypt", "--vault-password-file", vault, variables)
                .exited(0);

        List<String> command = packaged(
                List.of("-Dorg.slf4j.simpleLogger.log.jsch=trace"),
                "-vvvvvv",
                "--diff",
                "--vault-password-file",
                vault);
        CompletableFuture<Project.Ran> running =
                CompletableFuture.supplyAsync(() -> run(project, command), Background::run);
        Set<String> listed = new HashSet<>();
        while (!running.isDone()) {
            ProcessHandle.current().descendants().forEach(process -> listed.add(commandLine(process)));
        }

        assertThat(running.join().exited(2).all())
                .contains("Authentication succeeded", "cannot become daemon")
                .doesNotContain(marker);
        assertThat(listed).anyMatch(line -> line.contains("site.yml")).noneMatch(line -> line.contains(marker));
        assertThat(asRoot("cat /tmp/listed")).contains("sudo -H -S").doesNotContain(marker);
        assertThat(asRoot("grep -o {} /tmp/given | wc -l", marker + "-token")).isEqualTo("7");
    }

    private static String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), "cmdline"), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    private static Project.Ran run(Project project, List<String> command) {
        return project.program(command.toArray(String[]::new));
    }

    /** A project that pings, with these known hosts and this StrictHostKeyChecking. */
    private Project trusting(String entries, String checking) {
        String options =
                "-oUserKnownHostsFile=%s -oStrictHostKeyChecking=%s".formatted(folder.resolve("trusted"), checking);
        return project("ansible_ssh_args='" + options + "'\n")
                .write("trusted", entries)
                .write("site.yml", PING);
    }

    /** Runs the command on a pseudo-terminal, types the answer to its question, and gives what the screen showed. */
    private String onTerminal(String command, String answer) throws IOException {
        ProcessBuilder script = new ProcessBuilder("script", "-qc", command, "/dev/null");
        script.environment().put("SHELL", "/bin/sh");
        Process process =
                script.directory(folder.toFile()).redirectErrorStream(true).start();
        InputStream screen = process.getInputStream();
        StringBuilder shown = new StringBuilder();
        while (shown.indexOf("Trust it") < 0) {
            int next = screen.read();
            assertThat(next).as("a question after:%n%s", shown).isNotNegative();
            shown.append((char) next);
        }
        process.getOutputStream().write((answer + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        return shown + new String(screen.readAllBytes(), UTF_8);
    }
}
