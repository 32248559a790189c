package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.cli.Running;
import hpcplay.lab.Fleet;
import hpcplay.source.SourceFiles;
import hpcplay.transport.Account;
import hpcplay.transport.Connections;
import hpcplay.transport.NoTerminal;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that are killed, interrupted, doubled or short of hosts, over real sshd. */
@Tag("lab")
class DisturbedRunsIT {
    /** Stays in its task until the test makes the file "go" on the host. */
    private static final String GATE = "{name: Gate, shell: 'touch /t/in; until [ -e /t/go ]; do sleep 0.05; done'}";

    private static final String LOCKING = """
            - hosts: node001
              gather_facts: false
              become: true
              tasks:
                - run_lock: {path: /t/lock}
                - meta: reset_connection
                - {block: [%s], when: gated is defined}
                - command: touch /t/done
            """.formatted(GATE);

    private static final String HOST_LIST = """
            - hosts: nodes
              tasks:
                - debug:
                    msg: "list={% for h in groups.nodes %}{{ hostvars[h].ansible_hostname | default('?') }},{% endfor %}"
                  run_once: true
            """;

    private static Fleet fleet;
    private static Connections connections;
    private Project project;

    @BeforeAll
    static void up() {
        fleet = Fleet.up("disturbed-test", 6);
        connections = new Connections(new NoTerminal());
    }

    @AfterAll
    static void down() {
        connections.close();
        fleet.close();
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder).write("hosts", SourceFiles.read(fleet.inventory()));
        for (int host : List.of(1, 2)) on(host, "rm -rf /t; mkdir -m 777 /t");
    }

    private static String on(int host, String script) {
        return connections
                .to("host" + host, fleet.target(host, "root"))
                .run(Account.LOGIN, Request.of(Shell.of("sh", "-c", script)))
                .stdout();
    }

    private Running atTheGate(String playbook, String... options) {
        project.write("site.yml", playbook);
        String[] words = ("site.yml -i hosts " + String.join(" ", options)).split(" ");
        return new Running(project, words).until(() -> on(1, "ls /t").contains("in\n"));
    }

    @Test
    void aRunKilledInsideTheChangeItselfLeavesItsHandlerToTheNext() {
        String playbook = """
                - hosts: node001
                  gather_facts: false
                  tasks:
                    - shell: touch /t/made /t/in; until [ -e /t/go ]; do sleep 0.05; done
                      args: {creates: /t/made}
                      notify: Restart
                  handlers:
                    - {name: Restart, shell: echo restart >>/t/log}
                """;
        try (Running run = atTheGate(playbook)) {
            run.signal("KILL").ended();
        }
        on(1, "touch /t/go");
        assertThat(project.play(playbook).exited(0).out()).contains("pending: [node001]", "RUNNING HANDLER [Restart]");
        project.play(playbook).exited(0);
        assertThat(on(1, "cat /t/log")).isEqualTo("restart\n");
    }

    @Test
    void ctrlCLetsTheRunningTaskEndAndStartsNothingElse() {
        String playbook = """
                - hosts: node001,node002
                  gather_facts: false
                  tasks:
                    - block:
                        - shell: touch /t/in /t/item{{ item }}; until [ -e /t/go ]; do sleep 0.05; done
                          loop: [1, 2, 3]
                          notify: Restart
                        - command: touch /t/next
                      always:
                        - command: touch /t/always
                  handlers:
                    - {name: Restart, command: touch /t/handler}
                """;
        try (Running run = atTheGate(playbook, "--forks", "1")) {
            run.signal("INT").untilItPrints("waiting: [node001] shell");
            on(1, "touch /t/go");
            Project.Ran ran = run.ended().exited(130);
            assertThat(ran.out())
                    .contains("Press Ctrl-C again", "changed: [node001] => (item=1)", "interrupted before this task")
                    .contains("the handler 'Restart' has yet to run on node001", "PLAY RECAP", "Recorded as run");
        }
        assertThat(on(1, "ls /t")).isEqualTo("go\nin\nitem1\n");
        assertThat(on(2, "ls /t")).isEmpty();
        assertThat(project.records("history").exited(0).out()).contains("interrupted");
    }

    @Test
    void ctrlCEndsPausesAndRetriesUnderTheFreeStrategyToo() {
        String playbook = """
                - hosts: node001,node002
                  gather_facts: false
                  strategy: free
                  tasks:
                    - {pause: {minutes: 60}, when: inventory_hostname == 'node002'}
                    - {shell: touch /t/in; false, retries: 9, delay: 3600}
                """;
        try (Running run = atTheGate(playbook)) {
            assertThat(run.signal("INT").ended().exited(130).out()).contains("PLAY RECAP");
        }
        assertThat(on(2, "ls /t")).isEmpty();
    }

    @Test
    void aSlowHostIsNamedAndASecondCtrlCStopsAtOnce() {
        on(2, "touch /t/go");
        try (Running run = atTheGate("- {hosts: 'node001,node002', gather_facts: false, tasks: [" + GATE + "]}")) {
            run.untilItPrints("waiting: [node001] Gate (");
            run.signal("INT")
                    .untilItPrints("Press Ctrl-C again")
                    .signal("INT")
                    .ended()
                    .exited(130);
        }
        on(1, "touch /t/go");
        assertThat(project.records("show", "last").exited(0).out()).contains("interrupted", "the outcome is unknown");
    }

    @Test
    void aSecondRunIsRefusedUntilTheFirstIsDead() {
        try (Running first = atTheGate(LOCKING, "-e", "gated=1")) {
            String holder =
                    "@" + project.program("uname", "-n").out().strip() + " (process " + first.pid() + ", since ";
            assertThat(project.play(LOCKING).exited(2).out()).contains("another run is at work here", holder);
            assertThat(project.play(LOCKING, "--check").exited(0).err()).contains(holder, "may be out of date");
            assertThat(on(1, "ls /t")).doesNotContain("done");
            first.signal("KILL").ended();
        }
        project.play(LOCKING).exited(0);
        project.play(LOCKING).exited(0);
        on(1, "touch /t/go");
    }

    @Test
    void aRunThatFellSilentLosesItsLockAndStopsWhenItWakes() {
        try (Running first = atTheGate(LOCKING, "-e", "gated=1")) {
            first.signal("STOP");
            // Two minutes pass.
            on(1, "read -r a b c d e </t/lock; echo $a $b $c $((d - 120)) $e >/t/lock; rm /t/in");
            try (Running second = atTheGate(LOCKING, "-e", "gated=1")) {
                first.signal("CONT").untilItPrints("has taken the lock /t/lock");
                on(1, "touch /t/go");
                assertThat(first.ended().exited(130).out()).doesNotContain("TASK [command]");
                second.ended().exited(0);
            }
        }
    }

    @Test
    void aDryRunTakesNoLock() {
        project.play(LOCKING, "--check").exited(0);
        assertThat(on(1, "ls /t")).isEmpty();
    }

    @Test
    void factsOutsideTheLimitAreFetchedOnlyWhenATemplateNeedsThem() {
        Project.Ran ran = project.play(HOST_LIST, "--limit", "node002").exited(0);
        assertThat(ran.out()).contains("list=node001,node002,node003,node004,node005,node006,");
        assertThat(ran.err()).isEmpty();
        assertThat(ran.out()).doesNotContainPattern("(?m)^node001 ");

        killNode3();
        String settings = "ansible_host ~ hostvars[h].ansible_become | default('')";
        assertThat(project.play(HOST_LIST.replace("ansible_hostname", settings), "--limit", "node002")
                        .exited(0)
                        .err())
                .isEmpty();
    }

    @Test
    void theFactsOfADeadHostAreRememberedOrSaidToBeMissing() {
        String inventory = project.read("hosts");
        killNode3();
        assertThat(project.play(HOST_LIST).exited(4).all())
                .contains("node002,?,node004", "cannot fetch the facts of node003", "no earlier run has seen them");

        project.write("hosts", inventory).play(HOST_LIST).exited(0);
        killNode3();
        assertThat(project.play(HOST_LIST).exited(4).all()).contains("node002,node003,node004", "using those of 20");
        assertThat(project.play(HOST_LIST.replace("ansible_hostname", "ansible_facts.hostname"), "-l", "node001", "-C")
                        .exited(0)
                        .all())
                .contains("node002,node003,node004", "cannot fetch the facts of node003", "using those of 20");
    }

    @Test
    void playsThatOnlyGatherCountThoughTheLimitEmptiesThem() {
        String playbook = """
                - {hosts: node001, gather_facts: false, tasks: [setup: {gather_subset: min}]}
                - {hosts: node002, tasks: [debug: {msg: "is {{ hostvars.node001.ansible_hostname }}"}]}
                - {hosts: node001}
                - {hosts: node002, tasks: [debug: {msg: "has {{ hostvars.node001.ansible_memtotal_mb > 0 }}"}]}
                """;
        assertThat(project.play(playbook, "--limit", "node002").exited(0).out()).contains("is node001", "has True");
    }

    @Test
    void textFromAHostIsNeitherEvaluatedNorLetLooseOnTheTerminal() {
        on(1, "printf '{{ 6 * 7 }}$(touch /t/ran)\\033[2J\\302\\233\\342\\200\\256' >/t/text");
        Project.Ran ran = project.play("""
                - hosts: node001
                  gather_facts: false
                  tasks:
                    - {command: cat /t/text, register: read}
                    - {name: "{{ read.stdout }}", copy: {dest: /t/copy, content: "{{ item }}"}, loop: ["{{ read.stdout }}"]}
                    - file: {path: "/t/{{ read.stdout | replace('/', '') }}", state: directory}
                    - warn: {msg: "{{ read.stdout }}"}
                    - shell: cat /t/text >&2; false
                """, "--diff", "-vv");
        assertThat(ran.exited(2).all()
                        + project.records("show", "last").exited(0).all())
                .contains("+{{ 6 * 7 }}$(touch /t/ran)\\x1b[2J\\x9b\\u202e")
                .doesNotContainPattern("[\\x1b\\x9b\\x{202e}]");
        assertThat(on(1, "cmp /t/text /t/copy && ls /t")).contains("copy\n").doesNotContain("\nran\n", "tran\n");
    }

    /** The fleet's hosts listen on one port alone. */
    private void killNode3() {
        project.write("hosts", project.read("hosts").replace("node003 ", "node003 ansible_port=1 "));
    }
}
