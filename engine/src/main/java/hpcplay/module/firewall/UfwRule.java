package hpcplay.module.firewall;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The parameters of the module {@code ufw} that describe a rule, and the command that they make. */
final class UfwRule {
    private enum Anchor {
        ZERO,
        FIRST_IPV4,
        LAST_IPV4,
        FIRST_IPV6,
        LAST_IPV6
    }

    static final Parameter<String> RULE =
            Parameter.oneOf("rule", "What to do with the packets.", "allow", "deny", "limit", "reject");
    static final Parameter<String> DIRECTION = Parameter.oneOf(
            "direction", "Which packets a rule or default is for.", "in", "incoming", "out", "outgoing", "routed");

    private static final Parameter<Boolean> ROUTE = flag("route", "The rule is for packets that are passed on.");
    private static final Parameter<Boolean> DELETE = flag("delete", "Remove the rule.");
    private static final Parameter<Boolean> LOG = flag("log", "Log new connections that match.");
    private static final Parameter<Long> INSERT = Parameter.integer("insert", "The rule's place in the list.");
    private static final Parameter<Anchor> ANCHOR = Parameter.choice(
                    "insert_relative_to",
                    Map.of(
                            "zero", Anchor.ZERO,
                            "first-ipv4", Anchor.FIRST_IPV4,
                            "last-ipv4", Anchor.LAST_IPV4,
                            "first-ipv6", Anchor.FIRST_IPV6,
                            "last-ipv6", Anchor.LAST_IPV6),
                    "The rule from which 'insert' counts.")
            .orElse(Anchor.ZERO);
    private static final Parameter<String> INTERFACE =
            Parameter.text("interface", "The interface, with 'direction'.").aliases("if");
    private static final Parameter<String> INTERFACE_IN = Parameter.text(
                    "interface_in", "The interface that packets come by.")
            .aliases("if_in");
    private static final Parameter<String> INTERFACE_OUT =
            Parameter.text("interface_out", "The interface that they leave by.").aliases("if_out");
    private static final Parameter<String> FROM = Parameter.text("from_ip", "The source address or network.")
            .aliases("from", "src")
            .orElse("any");
    private static final Parameter<String> FROM_PORT = Parameter.text("from_port", "The source port.");
    private static final Parameter<String> TO = Parameter.text("to_ip", "The destination address or network.")
            .aliases("dest", "to")
            .orElse("any");
    private static final Parameter<String> TO_PORT = Parameter.text(
                    "to_port", "The destination port, or a range as 1:9.")
            .aliases("port");
    private static final Parameter<String> PROTOCOL = Parameter.oneOf(
                    "proto", "The protocol.", "any", "tcp", "udp", "ipv6", "esp", "ah", "gre", "igmp", "vrrp")
            .aliases("protocol");
    private static final Parameter<String> APPLICATION =
            Parameter.text("name", "A profile of /etc/ufw/applications.d.").aliases("app");
    private static final Parameter<String> COMMENT = Parameter.text("comment", "A remark that is kept with the rule.");

    static final List<Parameter<?>> PARAMETERS = List.of(
            ROUTE,
            DELETE,
            LOG,
            INSERT,
            ANCHOR,
            INTERFACE,
            INTERFACE_IN,
            INTERFACE_OUT,
            FROM,
            FROM_PORT,
            TO,
            TO_PORT,
            PROTOCOL,
            APPLICATION,
            COMMENT);

    /** How many rules ufw has for IPv4 and for IPv6. It numbers them in that order. */
    private record Count() implements Observation<List<Long>> {
        @Override
        public Shell script() {
            return Shell.script(
                    "cd /etc/ufw && grep -h '^### tuple' user.rules; echo ==; grep -h '^### tuple' user6.rules");
        }

        @Override
        public List<Long> parse(Reply reply) {
            return Stream.of(reply.stdout().split("(?m)^==$", -1))
                    .map(rules -> rules.strip()
                            .lines()
                            .map(Count::numbered)
                            .distinct()
                            .count())
                    .toList();
        }

        /** A profile's rules, which differ only in protocol and ports, share one number. */
        private static String numbered(String tuple) {
            List<String> fields = new ArrayList<>(List.of(tuple.split(" comment=", -1)[0].split(" ", -1)));
            if (fields.size() < 12) return tuple;
            fields.set(4, "");
            if (!fields.get(9).equals("-")) fields.set(5, "");
            if (!fields.get(10).equals("-")) fields.set(7, "");
            return String.join(" ", fields);
        }
    }

    private final Arguments arguments;

    UfwRule(Arguments arguments) {
        this.arguments = arguments;
    }

    Optional<Command> change(Host host) {
        boolean delete = arguments.get(DELETE);
        List<String> words = words(delete ? List.of("delete") : place(host));
        UfwTrial trial = new UfwTrial(words);
        UfwTrial.Verdict verdict = host.observe(trial);
        if (verdict == UfwTrial.Verdict.NOTHING) return Optional.empty();
        Command command = Command.of(Command.Kind.BOUNDED, Shell.of("ufw").args(words))
                .causing(trial, UfwTrial.Verdict.NOTHING)
                .described("ufw", String.join(" ", words));
        // A rule that was removed could not be put back in its place.
        if (verdict == UfwTrial.Verdict.ALTERS) return Optional.of(command);
        List<String> undo = words(List.of("delete"));
        return Optional.of(command.undoneBy(Shell.of("ufw").args(undo), String.join(" ", undo)));
    }

    private List<String> words(List<String> verb) {
        List<String> words = new ArrayList<>();
        if (arguments.get(ROUTE)) words.add("route");
        words.addAll(verb);
        words.add(arguments.get(RULE));
        direction().ifPresent(words::add);
        add(words, INTERFACE, "on");
        add(words, INTERFACE_IN, "in", "on");
        add(words, INTERFACE_OUT, "out", "on");
        if (arguments.get(LOG)) words.add("log");
        add(words, FROM, "from");
        add(words, FROM_PORT, "port");
        add(words, TO, "to");
        add(words, TO_PORT, "port");
        add(words, PROTOCOL, "proto");
        add(words, APPLICATION, "app");
        add(words, COMMENT, "comment");
        return words;
    }

    private void add(List<String> words, Parameter<String> parameter, String... keywords) {
        arguments.find(parameter).filter(value -> !value.isEmpty()).ifPresent(value -> {
            words.addAll(List.of(keywords));
            words.add(value);
        });
    }

    private Optional<String> direction() {
        Optional<String> direction = arguments.find(DIRECTION);
        if (direction.isEmpty() && arguments.find(INTERFACE).isPresent()) {
            throw new HostFailure("'interface' needs 'direction'; or use interface_in or interface_out");
        }
        if (direction.equals(Optional.of("routed"))) {
            throw new HostFailure("a rule's direction is 'in' or 'out'; for packets that are passed on, set 'route'");
        }
        return direction.map(word -> word.startsWith("in") ? "in" : "out");
    }

    /** A place beyond the last rule is the end, which ufw takes only as no place at all. */
    private List<String> place(Host host) {
        if (arguments.find(INSERT).isEmpty()) return List.of();
        List<Long> counts = host.observe(new Count());
        long ipv4 = counts.get(0);
        long all = ipv4 + counts.get(1);
        long place = arguments.get(INSERT)
                + switch (arguments.get(ANCHOR)) {
                    case ZERO -> 0;
                    case FIRST_IPV4 -> 1;
                    case LAST_IPV4 -> Math.max(ipv4, 1);
                    case FIRST_IPV6 -> ipv4 + 1;
                    case LAST_IPV6 -> Math.max(all, ipv4 + 1);
                };
        return place > all ? List.of() : List.of("insert", Long.toString(place));
    }

    private static Parameter<Boolean> flag(String name, String help) {
        return Parameter.bool(name, help).orElse(false);
    }
}
