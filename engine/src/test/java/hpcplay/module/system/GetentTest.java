package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.api.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GetentTest {
    @TempDir
    Path folder;

    @Test
    void setsFactsUnderAnsiblesNames() {
        new Project(folder).tasks("""
                        - getent: {database: passwd, key: root}
                          register: found
                        - getent: {database: group}
                        - assert:
                            that:
                              - getent_passwd.root[1:3] == ['0', '0'] and getent_passwd | length == 1
                              - ansible_facts.getent_passwd == found.ansible_facts.getent_passwd
                              - getent_group.root[1] == '0' and getent_group | length > 1
                        - getent: {database: passwd, key: '-no such', service: files, fail_key: false}
                        - assert:
                            that: "getent_passwd == {'-no such': none}"
                        """, "--check").exited(0);
    }

    @Test
    void splitsAtSpacesAndListsTheLinesOfOneName() {
        CannedHost host = new CannedHost()
                .says(question -> true, CannedHost.reply(0, "ssh   22/tcp\ndns 53/tcp a\ndns 53/udp\n"));
        assertThat(LocalHost.fields(host.run("getent", "database: services").result()))
                .containsEntry(
                        "ansible_facts",
                        "{'getent_services': {'ssh': ['22/tcp'], 'dns': [['53/tcp', 'a'], ['53/udp']]}}");
    }

    @Test
    void keepsPasswordHashesSecret() {
        CannedHost host = new CannedHost().says(question -> true, CannedHost.reply(0, "alice:$6$hash:1::::::\n"));
        assertThat(LocalHost.fields(host.run("getent", "database: shadow").result()))
                .containsEntry("ansible_facts", "{'getent_shadow': (secret)}");
    }

    @Test
    void failsForAMissingKeyUnlessADryRunHasMadeIt() {
        CannedHost host = new CannedHost();
        assertThatThrownBy(() -> host.run("getent", "{database: group, key: hpc}"))
                .hasMessage("there is no 'hpc' in the database group");
        host.run("group", "name: hpc");
        assertThat(host.run("getent", "{database: group, key: hpc}").result().get(Result.UNKNOWN_FIELD))
                .isPresent();
    }
}
