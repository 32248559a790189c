package hpcplay.module.hpc.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.CannedHost;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The exports, and what forbids a mount, on described nodes. */
class SharePlanTest {
    private static final String OUR_LINE =
            "10.0.0.1:/opt /opt nfs nfsvers=4,hard,_netdev,nofail,x-hpcplay,x-hpcplay.server=n1";

    private final FakeNode server = new FakeNode("n1");
    private final FakeNode client = new FakeNode("n2");

    @Test
    void exportsToEveryOtherMemberAlsoOutsideTheRun() {
        assertThat(plan("[/opt, {path: /data, source: 'a:/b'}]").text("exports"))
                .isEqualTo("{'n1': {'/opt': ['10.0.0.2', '10.0.0.3']}}");
    }

    @Test
    void exportsNothingToTheWorldWhenThereIsNoClient() {
        String arguments =
                "{addresses: {n1: 10.0.0.1}, surveys: [%s]}".formatted(Json.write(server.survey("[/opt]", false)));
        assertThat(new Fields("plan", FakeNode.variable(new CannedHost().run("share_plan", arguments))).text("exports"))
                .isEqualTo("{}");
    }

    @Test
    void goesOnExportingWhatIsStillMounted() {
        server.with("exports", "/opt\n/old");
        client.mounting("/opt", "nfs4", "10.0.0.1:/opt");
        assertThat(FakeNode.plan("[]", false, server, client, new FakeNode("n3"))
                        .text("exports"))
                .isEqualTo("{'n1': {'/opt': ['10.9.9.2']}}");
    }

    @Test
    void goesOnExportingToMembersOutsideTheRun() {
        server.with("exports", "/opt");
        assertThat(plan("[]").text("exports")).isEqualTo("{'n1': {'/opt': ['10.0.0.3']}}");
        assertThat(FakeNode.plan("[]", false, server).text("exports"))
                .isEqualTo("{'n1': {'/opt': ['10.0.0.2', '10.0.0.3']}}");
    }

    @Test
    void refusesToServeWhatAClientHasFromAnotherServer() {
        client.mounting("/opt", "nfs4", "n10:/opt");
        assertRefused("[/opt]", "On n2, /opt is mounted from another server than the storage host n1", "'source'");
        server.mounting("/opt", "xfs", "/dev/sdb");
        assertRefused("[/opt]", "On n2, /opt is mounted from another server");
    }

    @Test
    void knowsTheStorageHostUnderAnotherName() {
        client.mounting("/opt", "nfs4", "n1.example.org:/opt")
                .with("mounts", "3 1 0:8 / /data rw - nfs4 alias:/data rw,addr=10.0.0.1");
        assertThat(plan("[/opt, /data]").text("warnings"))
                .contains("mounted from n1.example.org:/opt", "mounted from alias:/data");
    }

    @Test
    void aNewAddressOfTheServerWaitsForTheNextBoot() {
        server.with("exports", "/opt");
        client.mounting("/opt", "nfs4", "10.9.9.1:/opt").with("fstab", OUR_LINE.replace("10.0.0.1", "10.9.9.1"));
        Fields plan = plan("[/opt]");
        assertThat(plan.text("warnings")).contains("On n2, /opt stays mounted from 10.9.9.1:/opt until the next boot");
        assertThat(plan.text("exports")).contains("10.0.0.2", "10.9.9.2");
    }

    @Test
    void refusesANewServerForAMountedShare() {
        client.mounting("/opt", "nfs4", "10.0.0.1:/opt").with("fstab", OUR_LINE);
        assertRefused("[{path: /opt, source: 'filer:/opt'}]", "a new source would hide that data");
    }

    @Test
    void knowsItsOwnMountUnderAnotherSpelling() {
        client.mounting("/opt", "ceph", "10.1.1.1:6789:/").with("fstab", "mon:/ /opt ceph _netdev,nofail,x-hpcplay");
        assertThat(plan("[{path: /opt, source: 'mon:/', type: ceph}]").texts("warnings"))
                .isEmpty();
    }

    @Test
    void leavesTheSitesOwnSharedMountAlone() {
        List.of(server, client).forEach(node -> node.mounting("/opt", "gpfs", "apps"));
        assertThat(plan("[/opt]").text("warnings")).contains("mounted from apps, not 10.0.0.1:/opt, and is left alone");
        assertThat(Surveyed.of(client.survey("[/opt]", false)).share("/opt").flag("keeps_line"))
                .isFalse();
    }

    @Test
    void mountsByTheSitesOwnLine() {
        client.with("fstab", "10.0.0.1:/opt /opt nfs4 ro");
        Fields share = Surveyed.of(client.survey("[/opt]", false)).share("/opt");
        assertThat(share.text("options") + " " + share.flag("keeps_line")).isEqualTo("ro false");
    }

    @Test
    void containersThatHaveOneFolderNeedNoNfs() {
        for (FakeNode node : List.of(server, client)) {
            node.with("container", "yes").mounting("/opt", "ext4", "/dev/sda1").folder("/opt", "DIRECTORY\n7 8 9\n");
        }
        Fields plan = plan("[/opt]");
        assertThat(plan.text("exports") + plan.text("obstacles")).isEqualTo("{}[]");
        assertThat(FakeNode.plan("[/opt]", false, server).text("exports")).isEqualTo("{}");
        client.folder("/opt", "DIRECTORY\n7 8 10\n");
        assertRefused("[/opt]", "On n2, /opt is a mounted disk that not all other nodes have");
    }

    @Test
    void namesContainersWhoseKernelLacksNfs() {
        List.of(server, client).forEach(node -> node.with("container", "yes"));
        assertThat(plan("[/opt, /home]").texts("obstacles"))
                .singleElement()
                .asString()
                .startsWith("On n[1-2], NFS cannot be used");
    }

    @Test
    void reportsEveryProblemAtOnce() {
        server.with("fstab", "/dev/sdb /opt xfs defaults").folder("/link", "LINKED\n1 2 3\n");
        client.holding("/home", "1001", "bob")
                .mounting("/scratch", "xfs", "/dev/sdb")
                .mounting("/opt/fast", "xfs", "/dev/sdc")
                .with("fstab", "filer:/data /data nfs defaults");
        assertRefused(
                "[/home, /opt, /scratch, /data, /link]",
                "On n1, /opt is in /etc/fstab but is not mounted",
                "On n1, /link is a file or is reached through a link",
                "On n2, mounting /home would hide /home/bob. The playbook move-to-shares.yml",
                "On n2, /scratch is the local disk /dev/sdb",
                "On n2, mounting /opt would hide the mount /opt/fast",
                "On n2, /etc/fstab has /data from filer:/data");
    }

    @Test
    void refusesAClientThatIsMissing() {
        assertRefused("[{path: /a, source: 'm@tcp:/fs', type: lustre}]", "On n[1-2], /a needs a client for 'lustre'");
        assertRefused("[{path: /a, source: 'm:/', type: cehp}]", "did you mean 'ceph'?");
    }

    @Test
    void refusesToExportAnNfsMount() {
        server.mounting("/opt", "nfs4", "filer:/opt");
        assertRefused("[/opt]", "On n1, /opt is itself mounted over NFS");
    }

    @Test
    void inTheHomeOnlyAFileThatIsBeingWrittenIsInUse() {
        String idle = "lrwxrwxrwx /proc/7/cwd /home/admin\0lr-x------ /proc/7/fd/3 /home/admin/read\0";
        client.using("/home", idle);
        assertThat(plan("[/home]").texts("warnings")).isEmpty();
        client.using("/home", idle + "l-wx------ /proc/8/fd/1 /home/admin/job.out\0");
        assertRefused("[/home]", "in use: /home/admin/job.out (process 8). End");
    }

    @Test
    void aMoveNeedsItsFilesUnusedAndOneNameForEachUid() {
        client.holding("/opt", "1001", "app").with("accounts", "bob:x:1001:1001::/home/bob:/bin/sh");
        assertThat(FakeNode.plan("[/opt]", true, server, client).text("moves")).contains("'hosts': {'n2': ['app']}");
        server.with("accounts", "eve:x:1001:1001::/home/eve:/bin/sh");
        client.using("/opt", "\n/proc/9/maps:7f00-7f01 r-xp 00000000 08:01 12     /opt/app/lib.so\n");
        assertThatThrownBy(() -> FakeNode.plan("[/opt]", true, server, client))
                .hasMessageContainingAll(
                        "in use: /opt/app/lib.so (process 9)", "belongs to bob, but on n1 that uid, 1001, is eve's");
    }

    private Fields plan(String shares) {
        return FakeNode.plan(shares, false, server, client);
    }

    private void assertRefused(String shares, String... messages) {
        assertThatThrownBy(() -> plan(shares)).hasMessageContainingAll(messages);
    }
}
