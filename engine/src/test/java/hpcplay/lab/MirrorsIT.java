package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One host, whose own repository is dead, is served by a web server on its loopback. */
@Tag("lab")
@Tag("slow")
class MirrorsIT {
    private static final String HOST = "node01";
    private static final String CONFIGURATION = "find /etc -type f | sort | xargs sha256sum | sha256sum";
    private static final String REQUESTS = "cat /tmp/requests; : >/tmp/requests";

    /** As a proxy, it answers for every host from its own folder. */
    private static final String SERVER = """
            import http.server, urllib.parse
            class Handler(http.server.SimpleHTTPRequestHandler):
                def translate_path(self, path):
                    return super().translate_path(urllib.parse.urlsplit(path).path)
                def log_request(self, *_):
                    with open('/tmp/requests', 'a') as log: print(self.path, file=log)
            http.server.ThreadingHTTPServer(('127.0.0.1', 8000), Handler).serve_forever()
            """;

    @TempDir
    Path folder;

    private Project project;
    private Cluster hosts;

    @Test
    void pointsEachPackageManagerAtTheSite() {
        project = new Project(folder)
                .write(
                        "mirrors.yml",
                        "- {hosts: all, become: true, vars: {cluster_members: [node01]}, roles: [mirrors]}");
        try (Cluster lab = Cluster.up("mirrors", Cluster.DEBIAN_13, HOST)) {
            hosts = lab;
            hosts.inventory(folder, "[head]\nnode01\n[workers]\nnode01\n");
            serve();
            aClusterIsBuiltFromTheMirror();
            aptGoesThroughTheProxy();
            rpmSystemsFollow(
                    "ID=rhel VERSION_ID=9.4", "/etc/yum.repos.d", "dnf -qy --releasever 9 --refresh repoquery");
            rpmSystemsFollow(
                    "ID=sles VERSION_ID=15.6", "/etc/zypp/repos.d", "zypper -n refresh -f && zypper -n search");
        }
    }

    private void serve() {
        root("""
                set -e
                apt-get -qq update; apt-get -qqy --no-install-recommends install python3 dnf zypper rpm createrepo-c gpg gpg-agent
                mkdir -p /srv/www/v2 /srv/www/rpm /etc/yum.repos.d /etc/zypp/repos.d /etc/sysconfig /etc/pki/rpm-gpg
                cd /srv/www; ln -s /srv/repo debian
                printf 'Name: greeting\\nVersion: 1\\nRelease: 1\\nSummary: s\\nLicense: none\\nBuildArch: noarch\\n%%%%description\\n%%%%files\\n' >spec
                rpmbuild --quiet -bb --define '_rpmdir /srv/www/rpm' spec; createrepo_c -q rpm
                gpg -q --batch --passphrase '' --quick-generate-key site rsa2048; gpg -q --armor --export >site.asc
                gpg -q --armor --detach-sign rpm/repodata/repomd.xml
                mkdir signed; cp /srv/repo/Packages signed
                printf 'Date: %%s\\nSHA256:\\n %%s %%s Packages\\n' "$(date -Ru)" $(sha256sum <signed/Packages | cut -c-64) $(wc -c <signed/Packages) |
                  gpg -q --clearsign >signed/InRelease
                cat >server.py <<'END'
                %sEND
                systemd-run --quiet --same-dir python3 server.py
                echo 'deb [trusted=yes] http://packages.invalid/debian ./' >/etc/apt/sources.list; rm -r /var/lib/apt/lists/*
                for _ in $(seq 100); do ss -Hltn | grep -q :8000 && exit; sleep 0.2; done; exit 1""".formatted(SERVER));
        project.write("site.asc", root("cat /srv/www/site.asc"));
    }

    private void aClusterIsBuiltFromTheMirror() {
        String settings = """
                mirror_packages: [{url: "http://127.0.0.1:8000/debian", suite: ./, trusted: true}]
                mirror_registry: http://127.0.0.1:8000
                container_runtime: podman
                lmod_enabled: false
                """;
        String before = root(CONFIGURATION);
        assertThat(run("playbooks/site.yml", settings, "--dry-run").succeeded().output())
                .contains("+deb [trusted=yes] http://127.0.0.1:8000/debian ./");
        assertThat(root(CONFIGURATION)).isEqualTo(before);

        run("playbooks/site.yml", settings).succeeded();
        assertThat(root(REQUESTS)).contains("/debian/./slurmd_");
        role(settings).changedNothing();
        assertThat(root("podman pull -q --retry 0 docker.io/site/trial:1; podman pull -q --retry 0 debian; "
                        + REQUESTS))
                .contains("/v2/site/trial/manifests/1", "/v2/library/debian/manifests/latest");
        role("").succeeded();
    }

    private void aptGoesThroughTheProxy() {
        String before = root(CONFIGURATION);
        role("""
                mirror_proxy: http://127.0.0.1:8000
                mirror_keep_sources: true
                mirror_packages: {url: "http://localhost:8000/signed", suite: ./, key: %s/site.asc}
                """.formatted(folder)).succeeded();
        assertThat(root(REQUESTS).lines())
                .contains("http://packages.invalid/debian/./Packages", "/signed/./InRelease", "/signed/./Packages");
        assertThat(root("bash -lc 'echo $https_proxy $no_proxy'"))
                .isEqualTo("http://127.0.0.1:8000 localhost,127.0.0.1,node01," + hosts.address(HOST));
        isUndoneTo(before);
    }

    private void rpmSystemsFollow(String release, String repositories, String listing) {
        root("rm /etc/os-release; printf '%s\\n' " + release
                + " >/etc/os-release; touch /etc/sysconfig/proxy /etc/zypp/zypp.conf;"
                + " printf '[own]\\nbaseurl=http://packages.invalid/rpm\\ngpgcheck=0\\n' >" + repositories
                + "/own.repo");
        String before = root(CONFIGURATION);
        String mirror = "mirror_packages: {url: 'http://127.0.0.1:8000/rpm', key: " + folder + "/site.asc}";
        role(mirror).succeeded();
        role(mirror).changedNothing();
        assertThat(root(listing)).contains("greeting").doesNotContain("packages.invalid");

        role("mirror_proxy: http://127.0.0.1:8000").succeeded();
        assertThat(root(": >/tmp/requests; " + listing + " && " + REQUESTS))
                .contains("greeting", "http://packages.invalid/rpm/repodata/repomd.xml");
        isUndoneTo(before);
    }

    private void isUndoneTo(String configuration) {
        role("").succeeded();
        assertThat(root(CONFIGURATION)).isEqualTo(configuration);
    }

    private Cluster.Run role(String settings) {
        return run(folder + "/mirrors.yml", settings);
    }

    private Cluster.Run run(String playbook, String settings, String... flags) {
        project.write("group_vars/all.yml", settings);
        return hosts.play(playbook, folder.resolve("hosts"), flags);
    }

    private String root(String script) {
        return hosts.root(HOST, script);
    }
}
