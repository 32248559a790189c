package hpcplay.module.firewall;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.Unit;
import hpcplay.host.system.UnitStatus;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds one thing to a zone of firewalld or removes it, or does so with the zone itself. */
public final class FirewalldModule implements TaskModule {
    private enum State {
        ENABLED,
        DISABLED,
        PRESENT,
        ABSENT
    }

    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "enabled or disabled; for a zone or its target, also present or absent.")
            .required();
    private static final Parameter<String> ZONE = Parameter.text("zone", "The zone, if not the default one.");
    private static final Parameter<Boolean> PERMANENT =
            Parameter.bool("permanent", "Change what is loaded at start.").orElse(false);
    private static final Parameter<Boolean> IMMEDIATE = Parameter.bool(
                    "immediate", "With permanent, change the running firewall too.")
            .orElse(false);
    private static final Parameter<Boolean> OFFLINE = Parameter.bool(
                    "offline", "Leave out the immediate change if firewalld is stopped.")
            .orElse(false);
    private static final Parameter<Long> TIMEOUT = Parameter.integer(
                    "timeout", "Seconds after which the running firewall drops it.")
            .orElse(0L);
    private static final Parameter<String> TARGET = Parameter.choice(
            "target",
            Map.of("default", "default", "ACCEPT", "ACCEPT", "DROP", "DROP", "%%REJECT%%", "%%REJECT%%"),
            "What the zone does with all other packets.");
    private static final Parameter<String> INTERFACE = Parameter.text("interface", "An interface of the zone.");
    private static final Parameter<String> PORT_FORWARD = Parameter.of(
            "port_forward",
            "A port to pass on.",
            "a list of one mapping with port, proto, toport and, if wanted, toaddr",
            FirewalldModule::forwarding);
    private static final List<Parameter<String>> ENTRIES = List.of(
            Parameter.text("service", "A service that firewalld knows."),
            Parameter.of(
                    "port",
                    "A port or range, with its protocol.",
                    "a port or range with its protocol, such as 80/tcp or 6817-6818/tcp",
                    value -> Optional.of(PythonText.str(value).strip()).filter(port -> port.matches("[\\w-]+/\\w+"))),
            Parameter.text("protocol", "A protocol of /etc/protocols."),
            Parameter.text("rich_rule", "A rule in firewalld's rich language."),
            Parameter.text("source", "An address, network or ipset of the zone."),
            Parameter.text("icmp_block", "A type of ICMP message to block."),
            INTERFACE,
            PORT_FORWARD);
    private static final List<Parameter<Boolean>> SWITCHES = List.of(
            Parameter.bool("masquerade", "Whether packets that leave by the zone get this host's address."),
            Parameter.bool("forward", "Whether packets are passed on within the zone."),
            Parameter.bool("icmp_block_inversion", "Whether icmp_block names the types to let in."));
    private static final List<Parameter<?>> SUBJECTS = Stream.of(ENTRIES, SWITCHES, List.of(TARGET))
            .<Parameter<?>>flatMap(List::stream)
            .toList();
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "firewalld", "Changes a zone of firewalld.", STATE, ZONE, PERMANENT, IMMEDIATE, OFFLINE, TIMEOUT)
            .plus(SUBJECTS)
            .atMostOneOf(SUBJECTS.toArray(Parameter<?>[]::new));

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        check(arguments);
        Map<FirewalldStore, ZoneSetting> settings = new LinkedHashMap<>();
        stores(arguments, host).forEach(store -> settings.put(store, setting(arguments, store)));
        host.prefetch(settings.values().stream().map(ZoneSetting::question).toList());
        boolean wanted = wanted(arguments);
        // The old target, an interface's old zone and a removed zone's content are not known afterwards.
        boolean reversible = arguments.find(TARGET).isEmpty()
                && (wanted ? arguments.find(INTERFACE).isEmpty() : !concernsWholeZone(arguments));
        List<Command> changes = new ArrayList<>();
        settings.forEach((store, setting) -> {
            if (host.observe(setting.question()) == wanted) return;
            String subject = "firewalld %s (%s)".formatted(arguments.find(ZONE).orElse("default zone"), store.label());
            changes.add(reversible ? setting.reversibleChange(subject, wanted) : setting.change(subject, wanted));
        });
        return Step.converge(changes, Result.ok());
    }

    private static void check(Arguments arguments) {
        if (arguments.get(OFFLINE) && !arguments.get(PERMANENT)) {
            throw new HostFailure("'offline' needs 'permanent: true'");
        }
        if (concernsWholeZone(arguments)) {
            if (!arguments.get(PERMANENT) || arguments.get(IMMEDIATE)) {
                throw new HostFailure("firewalld changes a zone or its target only with 'permanent: true' and without"
                        + " 'immediate'; reload it afterwards");
            }
        } else if (arguments.get(STATE) == State.PRESENT || arguments.get(STATE) == State.ABSENT) {
            throw new HostFailure("'present' and 'absent' are for whole zones; use 'enabled' or 'disabled'");
        }
    }

    private static boolean concernsWholeZone(Arguments arguments) {
        return SUBJECTS.stream()
                .allMatch(subject ->
                        subject.equals(TARGET) || arguments.marked(subject).isEmpty());
    }

    private static List<FirewalldStore> stores(Arguments arguments, Host host) {
        Unit unit = host.observe(new UnitStatus("firewalld.service"));
        if (!unit.exists()) throw HostFailure.missing("firewalld is not installed");
        boolean immediate = arguments.get(IMMEDIATE) || !arguments.get(PERMANENT);
        if (!unit.running()) {
            if (!immediate || arguments.get(OFFLINE)) return List.of(FirewalldStore.OFFLINE);
            throw HostFailure.missing("firewalld is not running; start it, or set 'permanent' and 'offline'");
        }
        if (!arguments.get(PERMANENT)) return List.of(FirewalldStore.RUNNING);
        return immediate
                ? List.of(FirewalldStore.PERMANENT, FirewalldStore.RUNNING)
                : List.of(FirewalldStore.PERMANENT);
    }

    private static ZoneSetting setting(Arguments arguments, FirewalldStore store) {
        Optional<String> zone = arguments.find(ZONE);
        long seconds = store == FirewalldStore.RUNNING ? arguments.get(TIMEOUT) : 0;
        Stream<ZoneSetting> entries = ENTRIES.stream()
                .flatMap(entry -> arguments.find(entry).stream()
                        .map(value -> ZoneSetting.of(store, zone, kind(entry), Optional.of(value.strip()))));
        Stream<ZoneSetting> switches = SWITCHES.stream()
                .filter(flag -> arguments.find(flag).isPresent())
                .map(flag -> ZoneSetting.of(store, zone, kind(flag), Optional.empty()));
        return Stream.concat(entries, switches)
                .findFirst()
                .map(setting -> setting.lasting(seconds))
                .or(() -> arguments.find(TARGET).map(target -> ZoneSetting.target(store, zone, target)))
                .orElseGet(() -> ZoneSetting.existence(store, arguments.get(ZONE)));
    }

    /** A switch that is false turns the state round. The target "default" cannot be taken away. */
    private static boolean wanted(Arguments arguments) {
        boolean on = arguments.get(STATE) == State.ENABLED || arguments.get(STATE) == State.PRESENT;
        boolean inverted =
                SWITCHES.stream().anyMatch(flag -> !arguments.find(flag).orElse(true));
        return on != inverted || arguments.find(TARGET).equals(Optional.of("default"));
    }

    private static String kind(Parameter<?> parameter) {
        return parameter.equals(PORT_FORWARD)
                ? "forward-port"
                : parameter.name().replace('_', '-');
    }

    private static Optional<String> forwarding(Value value) {
        Value only = value instanceof Value.Seq list && list.items().size() == 1
                ? list.items().get(0)
                : value;
        if (!(only instanceof Value.Dict mapping)) return Optional.empty();
        Map<String, Value> given = mapping.fields();
        List<String> keys = List.of("port", "proto", "toport", "toaddr");
        if (!keys.containsAll(given.keySet()) || !given.keySet().containsAll(keys.subList(0, 3))) {
            return Optional.empty();
        }
        return Optional.of(keys.stream()
                .flatMap(key -> Stream.ofNullable(given.get(key)).map(part -> key + "=" + PythonText.str(part)))
                .collect(joining(":")));
    }
}
