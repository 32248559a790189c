package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.Memberships;
import hpcplay.host.system.ShadowAges;
import hpcplay.host.system.ShadowEntry;
import hpcplay.host.system.UserDefaults;
import hpcplay.host.system.UserEntry;
import hpcplay.module.CannedHost;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountsTest {
    private static final String ALICE = "alice:x:1000:100:Alice:/:/bin/sh\n";

    private final CannedHost host = new CannedHost()
            .says(new UserEntry("alice"), ALICE)
            .says(new UserEntry("1000"), ALICE)
            .says(new ShadowEntry("alice"), "alice:$6$old$hash:1:0:99999:7:::\n")
            .says(new ShadowAges("alice"), "alice:$6$old$hash:1:0:99999:7:::\n")
            .says(new Memberships("alice"), "adm:x:4:bob,alice\nalice2:x:5:malice\n")
            .says(new GroupEntry("users"), "users:x:100:\n")
            .says(new GroupEntry("100"), "users:x:100:\n")
            .says(new GroupEntry("adm"), "adm:x:4:bob,alice\n")
            .says(new UserDefaults(), "HOME=/home\nSHELL=/bin/sh\nUMASK\t\t027\nUSERGROUPS_ENAB yes\n");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            group | name: hpc, gid: 4000, system: true           | groupadd -r -g 4000 -- hpc
            group | name: hpc, gid: 100, non_unique: true        | groupadd -g 100 -o -- hpc
            group | name: users, gid: 101                        | groupmod -g 101 -- users
            group | name: users, state: absent                   | groupdel -- users
            user  | name: bob, create_home: no, groups: 'adm,100' | useradd -G adm,users -M -- bob
            user  | name: adm, create_home: no, system: yes      | useradd -N -r -M -- adm
            user  | name: bob, create_home: no, password: $6$a$b | useradd -M -- bob && chpasswd -e
            user  | name: alice, uid: 7, group: adm              | path=/ && resolve "$path" usermod -u 7 -g adm -- alice
            user  | name: alice, comment: $(id)                  | usermod -c '$(id)' -- alice
            user  | name: alice, groups: [users], append: yes    | usermod -G adm,users -- alice
            user  | name: alice, groups: []                      | usermod -G '' -- alice
            user  | name: alice, password: $6$new$hash           | chpasswd -e
            user  | name: alice, password_lock: yes              | usermod -L -- alice
            user  | name: alice, expires: 172801.5, password_expire_warn: 7 | chage --expiredate=2 -- alice
            user  | name: alice, password_expire_max: -1         | chage --maxdays=-1 -- alice
            user  | name: bob, create_home: no, password_expire_min: 1 | useradd -M -- bob && chage --mindays=1 -- bob
            user  | name: bob, create_home: no, uid_min: 5, seuser: user_u | useradd -K UID_MIN=5 -Z user_u -M -- bob
            user  | name: alice, state: absent, force: yes       | userdel -f -- alice
            """)
    void changesOnce(String module, String arguments, String command) {
        assertThat(host.run(module, "{" + arguments + "}").changes())
                .map(change -> change.script().body().replace('\n', ' '))
                .containsExactly(command);
        assertThat(host.run(module, "{" + arguments + "}").changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            group | name: users, gid: 100
            group | name: hpc, state: absent
            user  | name: alice, home: /, uid: 1000, group: 100, groups: adm, shell: /bin/sh, password: $6$old$hash
            user  | name: alice, home: /, password: $6$new$hash, update_password: on_create, password_lock: no
            user  | name: alice, home: /, expires: -1, password_expire_min: 0
            user  | name: bob, state: absent
            """)
    void learnsInOneRoundTripThatNothingIsNeeded(String module, String arguments) {
        assertThat(host.run(module, "{" + arguments + "}").changes()).isEmpty();
        assertThat(host.roundTrips()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            group | name: hpc, gid: 100            | belongs to the group users | false
            group | name: 100                      | not a number               | false
            user  | name: bob, uid: 1000           | belongs to alice           | false
            user  | name: bob, uid: -1             | whole number from 0        | false
            user  | name: bob, password: "x\\nroot:" | not (secret)               | false
            user  | name: bob, expires: tomorrow   | seconds since 1970         | false
            user  | name: bob, groups: [hpc]       | hpc does not exist         | true
            """)
    void refuses(String module, String arguments, String message, boolean missing) {
        assertThatThrownBy(() -> host.run(module, "{" + arguments + "}"))
                .hasMessageContaining(message)
                .hasFieldOrPropertyWithValue("missingPrerequisite", missing);
    }

    @Test
    void aDryRunSeesTheNewAccountWithItsGroupAndHome(@TempDir Path folder) {
        Path home = folder.resolve("homes/bob");
        host.run("group", "name: hpc");
        Result result = host.run("user", "{name: bob, groups: hpc, home: %s}".formatted(home))
                .result();

        assertThat(result.get("uid")).contains(Value.UNKNOWN);
        assertThat(host.predicted().observe(new GroupEntry("bob"))).isPresent();
        assertThat(host.predicted()
                        .observe(PathQuery.status(HostPath.of(home.toString())))
                        .existing()
                        .attributes())
                .hasToString("bob:bob 0750");
        assertThat(folder).isEmptyDirectory();
    }
}
