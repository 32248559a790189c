package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a database of the name service into the fact {@code getent_DATABASE}. */
public final class GetentModule implements TaskModule {
    private static final Parameter<String> DATABASE = Parameters.matching(
                    "database", "Such as passwd, group or hosts.", "the name of a database", "\\w+")
            .required();
    private static final Parameter<String> KEY = Parameter.text("key", "The entry to read; all, if left out.");
    private static final Parameter<String> SERVICE = Parameter.text("service", "The one source to ask, such as files.");
    private static final Parameter<String> SPLIT = Parameters.matching(
            "split", "What lies between the fields; ':' for accounts and groups, else spaces.", "some text", "(?s).+");
    private static final Parameter<Boolean> FAIL_KEY =
            Parameter.bool("fail_key", "Fail if the key is not there.").orElse(true);

    private static final Set<String> WITH_COLONS = Set.of("passwd", "shadow", "group", "gshadow");
    private static final int NO_SUCH_KEY = 2;
    private static final int NOT_LISTABLE = 3;

    /** Empty if the key is not there. */
    private record Entries(String database, Optional<String> key, Optional<String> service)
            implements Observation<Optional<List<String>>> {
        @Override
        public Shell script() {
            return Shell.of("exec", "getent")
                    .option("-s", service)
                    .operands(database)
                    .args(key.stream().toList());
        }

        @Override
        public Optional<List<String>> parse(Reply reply) {
            if (reply.status() == NO_SUCH_KEY) return Optional.empty();
            if (reply.status() == NOT_LISTABLE) throw new HostFailure(database + " cannot be listed; give a key");
            if (!reply.succeeded()) throw new HostFailure("getent failed: " + reply.complaint());
            if (reply.cut()) throw new HostFailure(database + " is too large to be listed; give a key");
            return Optional.of(reply.stdout().lines().toList());
        }

        @Override
        public Optional<String> absence(Optional<List<String>> answer) {
            return key.filter(name -> answer.isEmpty()).map(name -> name + " in " + database);
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "getent", "Reads a database of the name service.", DATABASE, KEY, SERVICE, SPLIT, FAIL_KEY);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String database = arguments.get(DATABASE);
        Optional<String> key = arguments.find(KEY);
        Optional<List<String>> lines = context.host().observe(new Entries(database, key, arguments.find(SERVICE)));
        if (key.isPresent() && isPredicted(database, key.get(), lines, context.host())) {
            return Step.done(Result.unknown("the entry of " + key.get())
                    .directing(new Directive.GatheredFacts(Map.of("getent_" + database, Value.UNKNOWN))));
        }
        if (lines.isEmpty() && arguments.get(FAIL_KEY)) {
            throw HostFailure.missing("there is no '" + key.orElse("") + "' in the database " + database);
        }
        Value entries = lines.map(found -> entries(found, arguments))
                .orElseGet(() -> Value.Dict.of(Map.of(key.orElse(""), Value.NONE)));
        Map<String, Value> facts =
                Map.of("getent_" + database, database.endsWith("shadow") ? Values.secret(entries) : entries);
        return Step.done(Result.ok().with("ansible_facts", facts).directing(new Directive.GatheredFacts(facts)));
    }

    /** Whether the entry is missing only because a dry run has not made it. */
    private static boolean isPredicted(String database, String key, Optional<List<String>> lines, Host host) {
        return lines.isEmpty()
                && ((database.equals("passwd")
                                && host.observe(new UserEntry(key)).isPresent())
                        || (database.equals("group")
                                && host.observe(new GroupEntry(key)).isPresent()));
    }

    /** The other fields by the first; a list of those where it starts several lines. */
    private static Value entries(List<String> lines, Arguments arguments) {
        Optional<String> split = arguments
                .find(SPLIT)
                .or(() -> Optional.of(":").filter(colon -> WITH_COLONS.contains(arguments.get(DATABASE))));
        Map<String, List<List<String>>> records = new LinkedHashMap<>();
        for (String line : lines) {
            List<String> fields = List.of(split.map(text -> line.split(Pattern.quote(text), -1))
                    .orElseGet(() -> line.strip().split("\\s+", -1)));
            records.computeIfAbsent(fields.get(0), first -> new ArrayList<>()).add(fields.subList(1, fields.size()));
        }
        Map<String, Object> entries = new LinkedHashMap<>();
        records.forEach((first, all) -> entries.put(first, all.size() == 1 ? all.get(0) : all));
        return Values.from(entries);
    }
}
