package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.Command;
import hpcplay.host.Identity;
import hpcplay.host.Outcome;
import hpcplay.host.system.UserEntry;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host's own editing runs here too, with a function in crontab's place that keeps a temporary file. */
class CronTest {
    @TempDir
    Path folder;

    private final CannedHost host = new CannedHost()
            .says(new Identity(), String.join("\0", "root", "n1", "/", "0022", "/state", ""))
            .says(new UserEntry("root"), "root:x:0:0::/root:/bin/sh\n");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                             | name: a, job: "x '$y' \\\\n", hour: 3      | `#Ansible: a;* 3 * * * x '$y' \\n;`
            `#Ansible: a;@daily x;;# z;`   | name: a, job: y, special_time: reboot    | `#Ansible: a;@reboot y;;# z;`
            `#Ansible: ab;@daily x;`       | name: a, job: x, special_time: daily     | `#Ansible: ab;@daily x;#Ansible: a;@daily x;`
            `A=1;* * * * * x;B=2;`         | name: a, job: x                          | `A=1;#Ansible: a;* * * * * x;B=2;`
            `#Ansible: a;@daily x;B=2;`    | name: a, state: absent                   | B=2;
            `#Ansible: a;* * * * * x;`     | name: a, job: x, disabled: true          | `#Ansible: a;#* * * * * x;`
            AB=1;                          | name: A, env: true, value: x y           | A="x y";AB=1;
            B=1;C=2;                       | name: A, env: true, job: x, insertafter: B  | B=1;A="x";C=2;
            B=1;C=2;                       | name: A, env: true, job: x, insertafter: C  | B=1;C=2;A="x";
            B=1;A=2;                       | name: A, env: true, job: x, insertbefore: Z | B=1;A="x";
            A=1;                           | name: A, env: true, state: absent        | ``
            """)
    void editsACrontabOnceAndCanUndoIt(String lines, String arguments, String edited) throws IOException {
        String before = lines.replace(';', '\n');
        Path crontab = Files.writeString(folder.resolve("crontab"), before);
        host.says(new UserCrontab("root"), before);
        Command command =
                (Command) host.run("cron", "{" + arguments + "}").changes().get(0);
        assertThat(host.predicted().observe(new UserCrontab("root")).text()).isEqualTo(edited.replace(';', '\n'));
        assertThat(host.run("cron", "{" + arguments + "}").changes()).isEmpty();

        Shell done = command.replay().done().orElseThrow();
        assertThat(succeeds(done, crontab)).isFalse();
        assertThat(succeeds(command.script(), crontab)).isTrue();
        assertThat(Files.readString(crontab)).isEqualTo(edited.replace(';', '\n'));
        assertThat(succeeds(done, crontab)).isTrue();
        assertThat(succeeds(command.replay().inverse().orElseThrow().script(), crontab))
                .isTrue();
        assertThat(Files.readString(crontab)).isEqualTo(before);
    }

    @Test
    void keepsSecretsAndOtherEntriesOutOfTheCommand() {
        UserCrontab crontab = new UserCrontab("root");
        Crontab before = Crontab.of("OTHER=hunter1\nA=hunter2\n");
        Crontab.Edit edit = new Crontab.Edit("A=", List.of("A=hunter3"), 1);
        Command open = crontab.edit(before, edit, false);
        assertThat(List.of(open.script(), open.replay(), open.description()).toString())
                .doesNotContain("hunter1");
        Command secret = crontab.edit(before, edit, true);
        assertThat(List.of(secret.script(), secret.replay(), secret.description())
                        .toString())
                .doesNotContain("hunter");
        assertThat(secret.stdin()).isPresent();
    }

    @Test
    void noLogKeepsTheEntryOutOfAStoredScript() {
        Project project = new Project(folder);
        project.tasks(
                        """
                - user: {name: hpcplay-cron-test}
                - {cron: {name: A, env: true, job: "{{ 'hunter' ~ 2 }}", user: hpcplay-cron-test}, no_log: true}
                """,
                        "--dry-run",
                        "--save-scripts",
                        folder.resolve("scripts").toString())
                .exited(0);
        assertThat(project.read("scripts/n1.sh"))
                .contains("edit_crontab hpcplay-cron-test A=")
                .doesNotContain("hunter2");
    }

    @Test
    void aFileComesWithItsFirstJobAndGoesWithItsLast() {
        Path file = folder.resolve("report");
        String task = "{name: a, user: slurm, job: x, minute: 5, cron_file: " + file;
        try (LocalHost local = new LocalHost()) {
            assertThat(local.predict("cron", task + "}")).containsEntry("changed", "True");
            assertThat(file).doesNotExist();
            assertThat(local.run("cron", task + "}")).containsEntry("jobs", "['a']");
            assertThat(file).hasContent("#Ansible: a\n5 * * * * slurm x\n");
            assertThat(local.run("cron", task + "}")).containsEntry("changed", "False");
            assertThat(local.run("cron", task + ", state: absent}")).containsEntry("changed", "True");
            assertThat(file).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: a, job: "x\\ny"                         | one line of text
            name: a, job: x, minute: 1 2                 | a field such as
            name: a, job: x, hour: 1, special_time: daily | either 'special_time' or
            name: a, job: x, insertafter: B              | need 'env: true'
            name: a b, job: x, env: true                 | a variable's name
            name: A, job: x, env: true, insertafter: B   | has no variable B
            name: a, job: x, user: ghost                 | the user ghost does not exist
            name: a, job: x, cron_file: none-such        | needs 'user'
            name: a, job: x, cron_file: /etc/crontab     | does not edit /etc/crontab
            name: a                                      | needs 'job'
            """)
    void refuses(String arguments, String message) {
        host.says(UserCrontab.class::isInstance, CannedHost.reply(0, ""));
        assertThatThrownBy(() -> host.run("cron", "{" + arguments + "}")).hasMessageContaining(message);
    }

    private static boolean succeeds(Shell script, Path crontab) {
        Shell standIn = Shell.script(
                "id() { echo root; }\ncrontab() { if [ \"$1\" = -l ]; then cat {}; else cat >{}; fi; }\n{}",
                crontab.toString(),
                crontab.toString(),
                script);
        try (LocalHost local = new LocalHost()) {
            Outcome outcome = local.machine().apply(Command.of(Command.Kind.ARBITRARY, standIn));
            return ((Outcome.Applied) outcome).reply().succeeded();
        }
    }
}
