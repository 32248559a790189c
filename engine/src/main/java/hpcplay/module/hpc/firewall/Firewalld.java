package hpcplay.module.hpc.firewall;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.HostPath;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rules are a policy for traffic from any zone, with an ipset for each set of hosts. So no host or interface leaves
 * the zone that the site gave it. The priority puts the policy after a zone's rules, and before its target.
 */
record Firewalld() implements BackEnd {
    private static final HostPath INPUT = HostPath.of("/etc/firewalld/policies/hpcplay.xml");
    private static final HostPath ROUTED = HostPath.of("/etc/firewalld/policies/hpcplay-routed.xml");
    private static final String HEADER = """
            <?xml version="1.0" encoding="utf-8"?>
            <!-- Written by hpcplay, which undoes changes made here. -->
            """;

    @Override
    public String name() {
        return "firewalld";
    }

    @Override
    public Shell probe() {
        return Shell.script("""
                command -v firewall-cmd >/dev/null && echo installed || exit 0
                [ -d /usr/lib/firewalld/zones ] && [ ! -d /usr/lib/firewalld/policies ] && echo too-old
                systemctl is-enabled --quiet firewalld && echo at-boot
                systemctl is-active --quiet firewalld && echo running || exit 0
                firewall-cmd --info-policy=hpcplay >/dev/null && echo loaded
                [ -e {} ] && echo routes
                firewall-cmd --list-all | grep -q 'target: ACCEPT' && echo permissive""", ROUTED);
    }

    /** Sets come first, because a policy must not name one that is missing. */
    @Override
    public List<HostPath> files() {
        return Stream.concat(Opening.SETS.stream().map(Firewalld::setFile), Stream.of(INPUT, ROUTED))
                .toList();
    }

    @Override
    public String content(HostPath file, String old, RuleSet rules) {
        if (file.equals(INPUT)) return policy("HOST", rules.openings().stream().map(Firewalld::rule));
        if (file.equals(ROUTED)) return rules.routes() ? policy("ANY", bothWays(rules)) : "";
        return rules.sets().entrySet().stream()
                .filter(set -> setFile(set.getKey()).equals(file))
                .map(set -> document(
                        "ipset",
                        "type=\"hash:net\"",
                        set.getValue().stream().map(block -> "<entry>" + block + "</entry>")))
                .collect(joining());
    }

    private static Stream<String> bothWays(RuleSet rules) {
        String cluster = "ipset=\"hpcplay-cluster\"";
        Stream<String> destinations = rules.destinationSets()
                ? Stream.of(cluster)
                : rules.sets().getOrDefault(Opening.CLUSTER, List.of()).stream()
                        .map(block -> "address=\"" + block + "\"");
        return Stream.concat(Stream.of("source " + cluster), destinations.map(one -> "destination " + one))
                .map(end -> "<rule family=\"ipv4\"><" + end + "/><accept/></rule>");
    }

    private static HostPath setFile(String set) {
        return HostPath.of("/etc/firewalld/ipsets/hpcplay-" + set + ".xml");
    }

    private static String policy(String towards, Stream<String> rules) {
        Stream<String> zones = Stream.of("<ingress-zone name=\"ANY\"/>", "<egress-zone name=\"" + towards + "\"/>");
        return document("policy", "target=\"CONTINUE\" priority=\"100\"", Stream.concat(zones, rules));
    }

    private static String document(String root, String attributes, Stream<String> elements) {
        return HEADER + "<" + root + " " + attributes + ">\n"
                + elements.map(element -> "  " + element + "\n").collect(joining()) + "</" + root + ">\n";
    }

    private static String rule(Opening opening) {
        Ports ports = opening.ports();
        String port = ports.equals(Ports.ALL)
                ? ""
                : "<port port=\"" + ports.range("-") + "\" protocol=\"" + ports.protocol() + "\"/>";
        if (opening.source().equals(Opening.ANYWHERE)) return port;
        String source = opening.isFromSet() ? "ipset=\"hpcplay-" : "address=\"";
        return "<rule family=\"ipv4\"><source " + source + opening.source() + "\"/>" + port + "<accept/></rule>";
    }

    /** D-Bus lets firewalld start only once it has read the policy that came with the package. */
    @Override
    public Shell start() {
        return Shell.script("systemctl reload dbus && systemctl enable --quiet --now firewalld");
    }

    @Override
    public Shell stop() {
        return Shell.of("systemctl", "disable", "--quiet", "--now", "firewalld");
    }

    @Override
    public Shell reload() {
        return Shell.of("firewall-cmd", "--reload");
    }

    /** A reload drops rules that were not permanent, and the caller may have come in by one. */
    @Override
    public Shell reloadFor(Optional<Caller> caller) {
        return caller.map(known -> "--add-rich-rule=rule family=%s source address=%s port port=%s protocol=tcp accept"
                        .formatted(known.address().contains(":") ? "ipv6" : "ipv4", known.address(), known.port()))
                .map(rule -> Shell.script("""
                        {}
                        { firewall-cmd --get-default-zone; firewall-cmd --get-active-zones; } | grep -o '^[^ ]\\+' |
                          sort -u | xargs -I ZONE firewall-cmd --zone=ZONE {}""", reload(), rule))
                .orElse(reload());
    }
}
