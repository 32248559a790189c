package hpcplay.module.system;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.system.ShadowAges;
import hpcplay.host.system.ShadowAges.Limit;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.time.Duration;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** When the account and the password of a {@code user} task expire. */
final class Ageing {
    private static final Parameter<Long> MINIMUM =
            days("password_expire_min", "Days before a password may be changed again");
    private static final Parameter<Long> MAXIMUM = days("password_expire_max", "Days for which a password is valid");
    private static final Parameter<Long> WARNING = days("password_expire_warn", "Days of warning before it expires");
    private static final Parameter<Long> GRACE =
            days("password_expire_account_disable", "Days from its expiry until the account is disabled");
    private static final Parameter<Long> EXPIRES = Parameter.of(
            "expires",
            "When the account expires, in seconds since 1970, of which only the day counts; negative for never.",
            "a number of seconds since 1970, or -1",
            Ageing::day);
    static final List<Parameter<?>> PARAMETERS = List.of(EXPIRES, MINIMUM, MAXIMUM, WARNING, GRACE);

    private final ShadowAges entry;
    private final Map<Limit, Long> wanted = new EnumMap<>(Limit.class);

    Ageing(String user, Arguments arguments) {
        entry = new ShadowAges(user);
        Map.of(
                        Limit.MINDAYS, MINIMUM,
                        Limit.MAXDAYS, MAXIMUM,
                        Limit.WARNDAYS, WARNING,
                        Limit.INACTIVE, GRACE,
                        Limit.EXPIREDATE, EXPIRES)
                .forEach((limit, parameter) -> arguments.find(parameter).ifPresent(days -> wanted.put(limit, days)));
    }

    List<Observation<?>> questions() {
        return wanted.isEmpty() ? List.of() : List.of(entry);
    }

    /** One command for the account and its limits, so that it is never left without them. */
    Command after(Command creation) {
        return (wanted.isEmpty() ? creation : creation.followedBy(chage(wanted))).causing(entry, Optional.of(wanted));
    }

    Optional<Command> update(Host host) {
        if (wanted.isEmpty()) return Optional.empty();
        Map<Limit, Long> present = host.observe(entry)
                .orElseThrow(() -> new HostFailure("cannot read when " + entry.user()
                        + " expires; this needs a local account, and 'become: true'"));
        Map<Limit, Long> differing = new EnumMap<>(wanted);
        differing.entrySet().removeIf(limit -> limit.getValue().equals(present.get(limit.getKey())));
        if (differing.isEmpty()) return Optional.empty();
        Map<Limit, Long> after = new TreeMap<>(present);
        after.putAll(differing);
        String phrase = differing.entrySet().stream()
                .map(limit -> word(limit.getKey()) + " -> " + shown(limit.getKey(), limit.getValue()))
                .collect(joining("; "));
        return Optional.of(Command.of(Command.Kind.BOUNDED, chage(differing))
                .causing(entry, Optional.of(after))
                .described("user " + entry.user(), phrase));
    }

    private Shell chage(Map<Limit, Long> limits) {
        return Shell.of("chage")
                .args(limits.entrySet().stream()
                        .map(limit -> "--" + word(limit.getKey()) + "=" + limit.getValue())
                        .toList())
                .operands(entry.user());
    }

    private static String word(Limit limit) {
        return limit.name().toLowerCase(Locale.ROOT);
    }

    private static String shown(Limit limit, long days) {
        if (days == ShadowAges.NONE) return "none";
        return limit == Limit.EXPIREDATE ? LocalDate.ofEpochDay(days).toString() : Long.toString(days);
    }

    private static Parameter<Long> days(String name, String help) {
        return Parameters.between(name, help + "; -1 for no limit.", ShadowAges.NONE, Integer.MAX_VALUE);
    }

    private static Optional<Long> day(Value value) {
        return Optional.of(PythonText.str(value).strip())
                .filter(text -> text.matches("-?\\d{1,12}(\\.\\d*)?"))
                .map(Double::parseDouble)
                .map(seconds -> seconds < 0
                        ? ShadowAges.NONE
                        : Duration.ofSeconds(seconds.longValue()).toDays());
    }
}
