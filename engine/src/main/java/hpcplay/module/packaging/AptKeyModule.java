package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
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
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Makes apt trust a signing key, or no longer. It needs no apt-key, which Debian 13 lacks. */
public final class AptKeyModule implements TaskModule {
    private static final Parameter<String> ID = RepositoryParameters.matching(
            "id",
            "The key's id or fingerprint. With it, a key that is there is not fetched.",
            "8, 16 or more hexadecimal digits",
            "|(0[xX])?(\\p{XDigit}{8}|\\p{XDigit}{16,})");
    private static final Parameter<String> URL = Parameter.text("url", "Where the host fetches the key.");
    private static final Parameter<String> DATA = Parameter.text("data", "The key itself, in ASCII armour.");
    private static final Parameter<String> FILE = Parameter.text("file", "A file on the host that holds the key.");
    private static final Parameter<String> KEYSERVER = Parameter.text("keyserver", "A server to ask for the id.");
    private static final Parameter<String> KEYRING =
            Parameter.text("keyring", "The one keyring to keep it in; by default, apt trusts it for every source.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "apt_key",
                    "Adds or removes a signing key of apt.",
                    ID,
                    URL,
                    DATA,
                    FILE,
                    KEYSERVER,
                    KEYRING,
                    RepositoryParameters.PRESENT,
                    RepositoryParameters.VALIDATE_CERTS)
            .atMostOneOf(URL, DATA, FILE, KEYSERVER);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Optional<HostPath> keyring =
                arguments.find(KEYRING).filter(path -> !path.isEmpty()).map(path -> HostPath.written(path, host));
        AptKeyrings keyrings = new AptKeyrings(keyring, host);
        String written = arguments
                .find(ID)
                .filter(id -> !id.isEmpty())
                .orElseGet(
                        () -> PgpKey.ending(offered(arguments, context).get(0).fingerprint(), 16));
        String id = written.toUpperCase(Locale.ROOT).replaceFirst("^0X", "");
        Result result = Result.ok()
                .with("id", written)
                .with("key_id", id)
                .with("fp", PgpKey.ending(id, 16))
                .with("short_id", PgpKey.ending(id, 8))
                .with("before", listed(keyrings, id));
        List<Change> changes = arguments.get(RepositoryParameters.PRESENT)
                ? adding(id, keyrings, arguments, context)
                : keyrings.removing(id);
        if (changes.isEmpty()) return Step.done(result);
        return new Step.Apply(
                changes,
                outcomes -> Step.done(result.changed(true).with("after", listed(new AptKeyrings(keyring, host), id))));
    }

    private static List<Change> adding(String id, AptKeyrings keyrings, Arguments arguments, Context context) {
        if (keyrings.trusts(id)) return List.of();
        boolean validated = arguments.get(RepositoryParameters.VALIDATE_CERTS);
        List<PgpKey> keys = arguments
                .find(KEYSERVER)
                .map(server -> new KeyServer(server).fetch(id, validated, new TaskEnvironment(context)))
                .orElseGet(() -> offered(arguments, context));
        if (keys.stream().noneMatch(key -> key.has(id))) {
            throw new HostFailure("the key does not have the id " + id + "; it is "
                    + keys.stream().map(PgpKey::fingerprint).collect(joining(", ")));
        }
        if (keys.stream().flatMap(key -> key.validAt(Instant.now()).stream()).noneMatch(print -> print.endsWith(id)))
            throw new HostFailure("the key " + id + " has expired; get a newer one from its owner");
        return keyrings.adding(keys);
    }

    private static List<PgpKey> offered(Arguments arguments, Context context) {
        Host host = context.host();
        boolean validated = arguments.get(RepositoryParameters.VALIDATE_CERTS);
        Content content = arguments
                .find(DATA)
                .or(() -> arguments
                        .find(URL)
                        .map(url -> new TaskEnvironment(context).observe(new Download(url, validated))))
                .map(Content::of)
                .or(() -> arguments
                        .find(FILE)
                        .map(path -> host.observe(PathQuery.content(HostPath.written(path, host)))
                                .followed()
                                .readable()))
                .orElseThrow(
                        () -> new HostFailure(
                                "apt_key needs 'url', 'file', 'data', or 'keyserver' with 'id'; to remove a key, 'id' will do"));
        List<PgpKey> keys = PgpKey.allIn(content).stream()
                .filter(key -> !key.fingerprint().isEmpty())
                .toList();
        if (keys.isEmpty())
            throw new HostFailure("that is not a public key (OpenPGP version 4, binary or in ASCII armour)");
        return keys;
    }

    /** The ids, which are short if the task's is. */
    private static List<String> listed(AptKeyrings keyrings, String id) {
        return keyrings.valid().stream()
                .map(print -> PgpKey.ending(print, Math.min(16, id.length())))
                .toList();
    }
}
