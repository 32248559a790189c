package hpcplay.module.hpc.firewall;

import hpcplay.host.file.HostPath;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rules are a table of their own at the end of after.rules. The site's rules come first, so what it denies or
 * limits stays so, and they load in one go, where {@code ufw allow} would take a process for each.
 */
record Ufw() implements BackEnd {
    private static final HostPath IPV4 = HostPath.of("/etc/ufw/after.rules");
    private static final HostPath IPV6 = HostPath.of("/etc/ufw/after6.rules");
    private static final String BEGIN = "# BEGIN hpcplay, which undoes changes made here";
    private static final String END = "# END hpcplay";
    private static final Pattern OURS = Pattern.compile("(?ms)^" + BEGIN + "$.*?^" + END + "$\n?");

    @Override
    public String name() {
        return "ufw";
    }

    @Override
    public Shell probe() {
        return Shell.script("""
                command -v ufw >/dev/null && echo installed || exit 0
                iptables -S ufw-user-input >/dev/null && echo running
                grep -qi '^ENABLED=.\\?yes' /etc/ufw/ufw.conf && systemctl is-enabled --quiet ufw && echo at-boot
                iptables -C ufw-after-input -j hpcplay-input && echo loaded
                iptables -C ufw-after-forward -j hpcplay-cluster && echo routes
                grep -q '^DEFAULT_INPUT_POLICY=.\\?ACCEPT' /etc/default/ufw && echo permissive""");
    }

    @Override
    public List<HostPath> files() {
        return List.of(IPV4, IPV6);
    }

    @Override
    public String content(HostPath file, String old, RuleSet rules) {
        List<String> lines = file.equals(IPV4) ? ipv4(rules) : ipv6(rules);
        String table = BEGIN + "\n*filter\n" + String.join("\n", lines) + "\nCOMMIT\n" + END + "\n";
        Matcher ours = OURS.matcher(old);
        if (ours.find()) return old.substring(0, ours.start()) + table + old.substring(ours.end());
        return old + (old.isEmpty() || old.endsWith("\n") ? "" : "\n") + table;
    }

    /** The jump is inserted, because ufw's own lines in this chain drop broadcasts and some ports. */
    private static List<String> ipv4(RuleSet rules) {
        List<String> lines = new ArrayList<>(List.of(":hpcplay-input - [0:0]"));
        rules.sets().keySet().forEach(set -> lines.add(":hpcplay-" + set + " - [0:0]"));
        lines.add("-I ufw-after-input -j hpcplay-input");
        rules.openings().forEach(opening -> lines.add(rule(opening)));
        rules.sets()
                .forEach((set, blocks) ->
                        blocks.forEach(block -> lines.add("-A hpcplay-" + set + " -s " + block + " -j ACCEPT")));
        if (rules.routes()) {
            lines.add("-A ufw-after-forward -j hpcplay-" + Opening.CLUSTER);
            rules.sets()
                    .getOrDefault(Opening.CLUSTER, List.of())
                    .forEach(block -> lines.add("-A ufw-after-forward -d " + block + " -j ACCEPT"));
        }
        return lines;
    }

    private static List<String> ipv6(RuleSet rules) {
        List<String> lines = new ArrayList<>(List.of(":hpcplay-input - [0:0]", "-I ufw6-after-input -j hpcplay-input"));
        rules.openings().stream()
                .filter(opening -> opening.source().equals(Opening.ANYWHERE))
                .forEach(opening -> lines.add(rule(opening)));
        return lines;
    }

    private static String rule(Opening opening) {
        Ports ports = opening.ports();
        String match = "-A hpcplay-input"
                + (ports.equals(Ports.ALL) ? "" : " -p " + ports.protocol() + " --dport " + ports.range(":"));
        if (opening.isFromSet()) return match + " -j hpcplay-" + opening.source();
        return match + (opening.source().equals(Opening.ANYWHERE) ? "" : " -s " + opening.source()) + " -j ACCEPT";
    }

    @Override
    public Shell start() {
        return Shell.script("systemctl enable --quiet ufw && ufw --force enable");
    }

    @Override
    public Shell stop() {
        return Shell.of("ufw", "disable");
    }

    @Override
    public Shell reload() {
        return Shell.of("ufw", "reload");
    }

    @Override
    public Shell reloadFor(Optional<Caller> caller) {
        return reload();
    }
}
