package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.system.Download;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Makes rpm trust a signing key, or no longer. */
public final class RpmKeyModule implements TaskModule {
    private static final String ID = "(?i)(0x)?([0-9a-f]{8}|[0-9a-f]{16}|[0-9a-f]{40})";
    private static final Parameter<String> KEY = Parameter.text(
                    "key", "A URL or a file on the host; or the id of a key that rpm has.")
            .required();
    private static final Parameter<List<String>> FINGERPRINT = Parameter.list(
                    "fingerprint", "Import only the keys that have one of these.")
            .orElse(List.of());
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "rpm_key",
            "Imports or removes a signing key of rpm.",
            KEY,
            RepositoryParameters.PRESENT,
            FINGERPRINT,
            RepositoryParameters.VALIDATE_CERTS);

    record Trusted() implements Observation<List<SigningKey>> {
        @Override
        public Shell script() {
            return Shell.script("LC_ALL=C exec rpm --query --all --queryformat {} gpg-pubkey", "%{DESCRIPTION}\\n");
        }

        @Override
        public List<SigningKey> parse(Reply reply) {
            if (!reply.succeeded()) throw HostFailure.missing("cannot list rpm's keys: " + reply.complaint());
            return SigningKey.allIn(reply.stdout());
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String key = arguments.get(KEY).strip();
        boolean present = arguments.get(RepositoryParameters.PRESENT);
        List<SigningKey> trusted = new ArrayList<>(host.observe(new Trusted()));
        List<SigningKey> named = key.matches(ID) ? withId(key, trusted) : offered(key, arguments, context);
        if (present && named.isEmpty()) throw HostFailure.missing("rpm has no key " + key + "; give its file or URL");
        List<Command> commands = new ArrayList<>();
        for (SigningKey one : named) {
            List<SigningKey> known = trusted.stream()
                    .filter(other -> !Collections.disjoint(other.fingerprints(), one.fingerprints()))
                    .toList();
            if (present == !known.isEmpty()) continue;
            if (present) trusted.add(one);
            else trusted.removeAll(known);
            Command command = present
                    ? Command.of(Command.Kind.BOUNDED, importing(one))
                            .doneIf(test(one))
                            .undoneBy(erasing(one), "remove")
                    : Command.of(Command.Kind.BOUNDED, erasing(one))
                            .doneIf(Shell.script("! {}", test(one)))
                            .undoneBy(importing(known.get(0)), "import");
            commands.add(command.causing(new Trusted(), List.copyOf(trusted))
                    .described("rpm key " + String.join(" ", one.fingerprints()), present ? "import" : "remove"));
        }
        return Step.converge(commands, Result.ok());
    }

    private static List<SigningKey> withId(String id, List<SigningKey> keys) {
        String ending = plain(id);
        return keys.stream()
                .filter(key -> key.fingerprints().stream().anyMatch(print -> print.endsWith(ending)))
                .toList();
    }

    private static List<SigningKey> offered(String location, Arguments arguments, Context context) {
        Host host = context.host();
        String text = location.matches("(https?|ftp)://.*")
                ? new TaskEnvironment(context)
                        .observe(new Download(location, arguments.get(RepositoryParameters.VALIDATE_CERTS)))
                : host.observe(PathQuery.content(HostPath.written(location.replaceFirst("^file://", ""), host)))
                        .followed()
                        .readable()
                        .text();
        List<SigningKey> keys = SigningKey.allIn(text);
        if (keys.isEmpty())
            throw new HostFailure(location + " holds no public key in ASCII armour (OpenPGP version 4)");
        List<String> expected =
                arguments.get(FINGERPRINT).stream().map(RpmKeyModule::plain).toList();
        List<SigningKey> vouched = keys.stream()
                .filter(key -> expected.isEmpty() || expected.containsAll(key.fingerprints()))
                .toList();
        if (!vouched.isEmpty()) return vouched;
        throw new HostFailure(location + " does not match 'fingerprint'; it has "
                + keys.stream().flatMap(key -> key.fingerprints().stream()).collect(joining(", ")));
    }

    private static String plain(String id) {
        return id.replace(" ", "").toUpperCase(Locale.ROOT).replaceFirst("^0X", "");
    }

    /** The script holds the very text that was checked, so nothing is fetched twice. */
    private static Shell importing(SigningKey key) {
        return Shell.script("""
                (
                file=$(mktemp) || exit
                trap 'rm -f "$file"' EXIT
                printf %s {} >"$file" && rpm --import "$file"
                )""", key.armoured());
    }

    private static Shell erasing(SigningKey key) {
        return Shell.of("rpm", "--erase", "--allmatches").args(key.packages());
    }

    private static Shell test(SigningKey key) {
        return Shell.of("rpm", "--query", "--quiet").args(key.packages());
    }
}
