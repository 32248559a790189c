package hpcplay.module.hpc.firewall;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Ports that one source may reach.
 *
 * @param source {@link #ANYWHERE}, one of {@link #SETS}, or a network
 */
record Opening(Ports ports, String source) {
    static final String ANYWHERE = "anywhere";
    static final String CLUSTER = "cluster";
    static final String STORAGE_NETWORK = "storage_network";
    static final List<String> SETS = List.of(
            CLUSTER, STORAGE_NETWORK, "head", "workers", "login", "storage", "accounting", "monitoring", "determined");

    private static final List<String> KEYS = List.of("port", "from");

    /** Each entry is a port, or a mapping with {@code port} and {@code from}. One entry counts as a list of it. */
    static List<Opening> parseAll(String subject, Value entries) {
        List<Opening> openings = many(entries).stream()
                .flatMap(entry -> parse(subject, entry).stream())
                .toList();
        if (openings.contains(new Opening(Ports.ALL, ANYWHERE))) {
            throw new HostFailure(subject + ": 'all' from anywhere would leave no firewall; give it a 'from'");
        }
        return openings;
    }

    boolean isFromSet() {
        return SETS.contains(source);
    }

    private static List<Opening> parse(String subject, Value entry) {
        if (!(entry instanceof Value.Dict)) return List.of(new Opening(ports(subject, entry), ANYWHERE));
        Fields fields = new Fields(subject + ": an entry", entry);
        fields.refuseOtherKeys(subject, KEYS);
        // An empty 'from' must not open the port to all.
        List<Value> sources = fields.names().contains("from") ? many(fields.get("from")) : List.of(Value.of(ANYWHERE));
        return many(fields.get("port")).stream()
                .flatMap(port -> sources.stream().map(from -> new Opening(ports(subject, port), source(subject, from))))
                .toList();
    }

    private static Ports ports(String subject, Value written) {
        return Ports.parse(PythonText.str(written))
                .orElseThrow(
                        () -> new HostFailure(subject + ": " + PythonText.repr(written) + " is not " + Ports.FORMS));
    }

    private static String source(String subject, Value written) {
        String text = PythonText.str(written).strip().toLowerCase(Locale.ROOT);
        List<String> names = Stream.concat(Stream.of(ANYWHERE), SETS.stream()).toList();
        if (names.contains(text)) return text;
        return Blocks.network(text)
                .orElseThrow(
                        () -> new HostFailure("%s: 'from' takes an IPv4 address or network, or one of %s, not '%s'%s"
                                .formatted(subject, String.join(", ", names), text, Spelling.suggestion(text, names))));
    }

    private static List<Value> many(Value value) {
        if (value instanceof Value.None) return List.of();
        return value instanceof Value.Seq list ? list.items() : List.of(value);
    }
}
