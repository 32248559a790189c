package hpcplay.module.hpc.storage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.hpc.Fields;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an entry of cluster_shares becomes on a node. */
class ShareEntriesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /data/                                                            | 10.0.0.1:/data nfs nfsvers=4,hard,_netdev,nofail,x-hpcplay,x-hpcplay.server=n1 | [nfs-common]
            {path: /data, options: [soft, vers=4.1]}                          | 10.0.0.1:/data nfs soft,vers=4.1,_netdev,nofail,x-hpcplay,x-hpcplay.server=n1  | [nfs-common]
            {path: /data, source: 'filer:/vol', options: 'ro, _netdev'}       | filer:/vol nfs hard,ro,_netdev,nofail,x-hpcplay                                | [nfs-common]
            {path: /data, source: 'a,b:/', type: CephFS, options: name=hpc}   | a,b:/ ceph name=hpc,_netdev,nofail,x-hpcplay                                   | [ceph-common]
            {path: /data, source: 'g:/vol', type: gluster}                    | g:/vol glusterfs _netdev,nofail,x-hpcplay                                      | [glusterfs-client]
            {path: /data, source: 'm@o2ib:/fs', type: lustre, packages: kmod} | m@o2ib:/fs lustre _netdev,nofail,x-hpcplay                                     | [kmod]
            {path: /data, source: /gpfs/data}                                 | /gpfs/data none bind,nofail,x-hpcplay                                          | []
            """)
    void givesALineAndItsClient(String entry, String line, String packages) {
        Fields share = inspect(new FakeNode("n2"), entry);
        assertThat(share.text("source") + " " + share.text("type") + " " + share.text("options"))
                .isEqualTo(line);
        assertThat(share.texts("packages")).hasToString(packages);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /home                                                          | must be a list
            [home]                                                         | must be an absolute path
            ['/a b']                                                       | must be an absolute path
            [/home/../etc]                                                 | must be an absolute path
            [/usr]                                                         | can boot without
            [/etc/slurm]                                                   | can boot without
            [/opt, /opt/]                                                  | has /opt twice
            [/opt/apps, /opt]                                              | cannot lie within another
            [{source: 'a:/b'}]                                             | needs 'path'
            [{path: /a, sourse: 'a:/b'}]                                   | did you mean 'source'
            [{path: /a, type: ceph}]                                       | unless the entry has a 'source'
            [{path: /a, source: 'm@tcp:/fs'}]                              | needs 'type'
            [{path: /a, source: b, type: bind}]                            | 'source' must be an absolute path
            [{path: /a, mode: 1777}]                                       | in quotes
            [{path: /a, source: 'a:/b', mode: '755'}]                      | the share's own server
            [{path: /a, options: noauto}]                                  | without noauto
            """)
    void refuses(String shares, String message) {
        assertThatThrownBy(() -> new FakeNode("n2").survey(shares, false)).hasMessageContaining(message);
    }

    @Test
    void refusesASecretWithoutShowingIt() {
        assertThatThrownBy(
                        () -> inspect(new FakeNode("n2"), "{path: /a, source: 'm:/', typ: ceph, options: secret=KEY}"))
                .message()
                .doesNotContain("KEY");
        assertThatThrownBy(() -> inspect(
                        new FakeNode("n2"), "{path: /a, source: 'm:/', type: ceph, options: 'noauto,secret=KEY'}"))
                .message()
                .contains("secretfile=")
                .doesNotContain("KEY");
    }

    @Test
    void installsNoClientOverTheSites() {
        FakeNode node = new FakeNode("n2").with("helpers", "/sbin/mount.ceph");
        assertThat(inspect(node, "{path: /a, source: 'm:/', type: ceph}").texts("packages"))
                .isEmpty();
    }

    @Test
    void namesTheUnitAsSystemdDoes() {
        assertThat(inspect(new FakeNode("n2"), "/data/big-set_1.0").text("unit"))
                .isEqualTo("data-big\\x2dset_1.0.mount");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /scratch                        | ABSENT                   | 1777
            /scratch                        | DIRECTORY;1 1 1;/scratch | 1777
            /scratch                        | DIRECTORY;1 1 1          | ``
            /scratch                        | DEAD                     | ``
            {path: /scratch, mode: '2775'}  | DIRECTORY;1 1 1          | 2775
            """)
    void setsTheModeOfAFolderThatIsNotInUse(String entry, String found, String mode) {
        Fields share = inspect(new FakeNode("n1").folder("/scratch", found.replace(';', '\n')), entry);
        assertThat(share.items("folders").stream()
                        .map(folder -> new Fields("folder", folder).text("mode"))
                        .collect(joining()))
                .isEqualTo(mode);
    }

    private static Fields inspect(FakeNode node, String entry) {
        return Surveyed.of(node.survey("[" + entry + "]", false)).shares().get(0);
    }
}
