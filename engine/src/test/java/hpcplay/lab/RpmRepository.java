package hpcplay.lab;

import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Empty RPM packages and their index, which a lab host builds with Debian's rpm and createrepo_c. */
public final class RpmRepository {
    private static final String SCRIPT = "%post ";

    // One run of rpmbuild makes any number of packages, but only one of each name.
    private final List<Map<String, String>> specs = new ArrayList<>();

    /** Installs dnf, zypper and the tools. Debian's rpm keeps its database in the home, unless told otherwise. */
    public static void installTools(Cluster cluster, String host) {
        cluster.shellAsRoot(host, """
                        set -e
                        apt-get update -qq
                        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \\
                          dnf zypper rpm createrepo-c gpg gpg-agent
                        mkdir -p /etc/rpm /etc/dnf/vars /etc/yum.repos.d /etc/zypp/repos.d
                        echo '%_dbpath /var/lib/rpm' >/etc/rpm/macros.lab
                        echo 9 >/etc/dnf/vars/releasever
                        rpm --initdb""").succeeded();
    }

    /**
     * Adds a package.
     *
     * @param version as {@code [epoch:]version-release}
     * @param lines of a spec file, such as {@code Requires: other} or {@code BuildArch: noarch}; or {@code %post COMMAND}
     */
    public RpmRepository add(String name, String version, String... lines) {
        String[] parts = (version.contains(":") ? version : ":" + version).split("[:-]", 3);
        StringBuilder text = new StringBuilder(
                "%%package -n %s\nSummary: test\nVersion: %s\nRelease: %s\n".formatted(name, parts[1], parts[2]));
        if (!parts[0].isEmpty()) text.append("Epoch: " + parts[0] + "\n");
        Stream.of(lines).filter(line -> !line.startsWith(SCRIPT)).forEach(line -> text.append(line + "\n"));
        text.append("%%description -n %s\ntest\n%%files -n %s\n".formatted(name, name));
        Stream.of(lines)
                .filter(line -> line.startsWith(SCRIPT))
                .forEach(line -> text.append("%%post -n %s\n%s\n".formatted(name, line.substring(SCRIPT.length()))));
        if (specs.stream().allMatch(spec -> spec.containsKey(name))) specs.add(new LinkedHashMap<>());
        specs.stream()
                .filter(spec -> !spec.containsKey(name))
                .findFirst()
                .orElseThrow()
                .put(name, text.toString());
        return this;
    }

    /** Leaves NAME-VERSION-RELEASE.ARCH.rpm, unsigned, and the index in the folder, beside what is there. */
    public void build(Cluster cluster, String host, String folder) {
        List<Shell> lines = new ArrayList<>(List.of(Shell.script("set -e\nmkdir -p {}\ncd \"$(mktemp -d)\"", folder)));
        for (Map<String, String> spec : specs) {
            lines.add(Shell.script(
                    "printf %s {} >lab.spec\nrpmbuild -bb --quiet -D \"_topdir $PWD\" -D {} -D {} lab.spec",
                    "Name: lab\nSummary: test\nVersion: 1\nRelease: 1\nLicense: none\n%description\ntest\n"
                            + String.join("", spec.values()),
                    "_rpmdir " + folder,
                    "_build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm"));
        }
        lines.add(Shell.of("createrepo_c", "--quiet", folder));
        cluster.shellAsRoot(host, Shell.lines(lines).text()).succeeded();
    }
}
