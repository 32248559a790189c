package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.facts.Facts;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;

/** Gathers facts. */
public final class SetupModule implements TaskModule {
    private static final String PREFIX = "ansible_";
    private static final Set<String> BEYOND_MINIMUM = Set.of("hardware", "network", "virtual");
    private static final List<String> STORAGE = List.of("mounts", "devices", "device_links");

    private static final Parameter<List<String>> GATHER_SUBSET = Parameter.list(
                    "gather_subset", "all, min, hardware, network, virtual or a fact's name; '!' leaves one out.")
            .orElse(List.of("all"));
    private static final Parameter<List<String>> FILTER = Parameter.list(
                    "filter", "Keep only the facts that match one of these patterns.")
            .orElse(List.of());
    private static final Parameter<String> FACT_PATH = Parameter.text(
                    "fact_path", "The folder of the *.fact files for ansible_local.")
            .orElse("/etc/ansible/facts.d");
    private static final Parameter<Long> TIMEOUT = Parameters.between(
                    "gather_timeout", "Seconds to wait for the sizes of mounts.", 1, Integer.MAX_VALUE)
            .orElse(1L);
    private static final ModuleSpec SPEC =
            ModuleSpec.of("setup", "Gathers facts.", GATHER_SUBSET, FILTER, FACT_PATH, TIMEOUT);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<PathMatcher> filters =
                arguments.get(FILTER).stream().map(SetupModule::wildcards).toList();
        Facts.Storage storage = storage(arguments.get(GATHER_SUBSET), filters);
        Map<String, Map<String, Object>> subsets =
                context.host().observe(new Facts(arguments.get(FACT_PATH), storage, arguments.get(TIMEOUT)));
        Map<String, Value> facts = new TreeMap<>();
        for (String subset : chosen(arguments.get(GATHER_SUBSET), subsets)) {
            subsets.getOrDefault(subset, Map.of()).forEach((name, data) -> {
                if (passes(name, filters)) facts.put(name, Values.from(data));
            });
        }
        Map<String, Value> prefixed = new TreeMap<>();
        facts.forEach((name, value) -> prefixed.put(PREFIX + name, value));
        return Step.done(Result.ok().with("ansible_facts", prefixed).directing(new Directive.GatheredFacts(facts)));
    }

    /** A dead server holds up whoever asks it, so network mounts are left alone unless mounts are asked for by name. */
    private static Facts.Storage storage(List<String> requests, List<PathMatcher> filters) {
        if (!mayWantHardware(requests) || STORAGE.stream().noneMatch(name -> passes(name, filters)))
            return Facts.Storage.NONE;
        boolean named = requests.contains("mounts") || !filters.isEmpty();
        return named && passes("mounts", filters) ? Facts.Storage.ALL_SIZES : Facts.Storage.LOCAL_SIZES;
    }

    /** A name that is not a subset may be that of a hardware fact. */
    private static boolean mayWantHardware(List<String> requests) {
        boolean leftOut = requests.stream().anyMatch(request -> request.matches("!(all|hardware|mounts|devices)"));
        return requests.stream()
                .anyMatch(request ->
                        request.equals("all") ? !leftOut : !request.matches("!.*|min|network|virtual|local"));
    }

    private static PathMatcher wildcards(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException e) {
            throw new HostFailure("the filter '" + pattern + "' is not a valid pattern: " + e.getDescription());
        }
    }

    private static boolean passes(String name, List<PathMatcher> filters) {
        return filters.isEmpty()
                || filters.stream()
                        .anyMatch(filter -> filter.matches(Path.of(PREFIX + name)) || filter.matches(Path.of(name)));
    }

    /** The minimum is there unless it is left out, and a subset that is asked for by name always is. */
    private static Set<String> chosen(List<String> requests, Map<String, Map<String, Object>> subsets) {
        Set<String> chosen = new TreeSet<>(members("min", subsets));
        if (requests.contains("all")) chosen.addAll(BEYOND_MINIMUM);
        for (String request : requests) {
            if (request.equals("!all")) chosen.removeAll(BEYOND_MINIMUM);
            else if (request.startsWith("!")) chosen.removeAll(members(request.substring(1), subsets));
        }
        for (String request : requests) {
            if (request.startsWith("!") || request.equals("all")) continue;
            List<String> members = members(request, subsets);
            if (members.isEmpty()) {
                throw new HostFailure("gather_subset has no subset '" + request + "'; it takes all, min, "
                        + String.join(", ", subsets.keySet()) + " or the name of a fact");
            }
            chosen.addAll(members);
        }
        return chosen;
    }

    private static List<String> members(String name, Map<String, Map<String, Object>> subsets) {
        if (STORAGE.contains(name)) return List.of("hardware");
        return subsets.entrySet().stream()
                .filter(subset -> name.equals("min")
                        ? !BEYOND_MINIMUM.contains(subset.getKey())
                        : subset.getKey().equals(name) || subset.getValue().containsKey(name))
                .map(Map.Entry::getKey)
                .toList();
    }
}
