package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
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
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists the installed packages as the fact {@code packages}. A dry run sees what earlier tasks would have installed. */
public final class PackageFactsModule implements TaskModule {
    private enum Strategy {
        FIRST,
        ALL
    }

    private static final Parameter<List<String>> MANAGER = Parameter.list(
                    "manager", "Whom to ask: auto, apt, or rpm (also called dnf, dnf5, yum and zypper).")
            .orElse(List.of("auto"));
    private static final Parameter<Strategy> STRATEGY = Parameter.choice(
                    "strategy", Strategy.class, "Stop at the first manager that has packages, or ask all.")
            .orElse(Strategy.FIRST);
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "package_facts", "Lists the installed packages in ansible_facts.packages.", MANAGER, STRATEGY);

    /** Whether the host has the program. */
    record Installed(String program) implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.of("command", "-v", program);
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.succeeded();
        }
    }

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
        Host host = context.host();
        List<String> managers = arguments.get(MANAGER).stream()
                .flatMap(PackageFactsModule::managers)
                .distinct()
                .toList();
        host.prefetch(managers.stream().map(Installed::new).toList());
        Map<String, List<Map<String, Value>>> packages = new TreeMap<>();
        for (String manager : managers) {
            boolean enough = !packages.isEmpty() && arguments.get(STRATEGY) == Strategy.FIRST;
            if (enough || !host.observe(new Installed(manager))) continue;
            for (Map<String, Value> entry : manager.equals("apt") ? fromApt(host) : fromRpm(host)) {
                packages.computeIfAbsent(
                                PythonText.str(Objects.requireNonNull(entry.get("name"))), name -> new ArrayList<>())
                        .add(entry);
            }
        }
        if (packages.isEmpty())
            throw HostFailure.missing("this host has no packages of " + String.join(" or ", managers));
        Map<String, Value> facts = Map.of("packages", Values.from(packages));
        return Step.done(Result.ok().with("ansible_facts", facts).directing(new Directive.GatheredFacts(facts)));
    }

    private static Stream<String> managers(String written) {
        return switch (written.toLowerCase(Locale.ROOT)) {
            case "auto" -> Stream.of("apt", "rpm");
            case "apt" -> Stream.of("apt");
            case "rpm", "dnf", "dnf5", "yum", "zypper" -> Stream.of("rpm");
            default -> throw new HostFailure("package_facts cannot ask '" + written + "'; it knows auto, apt and rpm");
        };
    }

    private static List<Map<String, Value>> fromApt(Host host) {
        host.prefetch(List.of(new DpkgDatabase(), new DebianDetails()));
        DebianDetails.Answer details = host.observe(new DebianDetails());
        List<Map<String, Value>> entries = new ArrayList<>();
        for (DebianPackage known : host.observe(new DpkgDatabase())) {
            if (known.status() == DebianPackage.Status.CONFIGURATION_ONLY) continue;
            String name = known.name() + (known.isFor(details.architecture()) ? "" : ":" + known.architecture());
            Optional<String> section = Optional.ofNullable(details.sections().get(known.name()));
            Map<String, Value> entry = entry(name, "apt");
            entry.put("version", orUnknown(known.version()));
            entry.put("arch", orUnknown(Optional.of(known.architecture()).filter(text -> !text.isEmpty())));
            entry.put("category", section.equals(Optional.of("")) ? Value.NONE : orUnknown(section));
            entry.put("origin", orUnknown(section.map(found -> details.origins().getOrDefault(name, ""))));
            entries.add(entry);
        }
        return entries;
    }

    private static List<Map<String, Value>> fromRpm(Host host) {
        host.prefetch(List.of(new RpmDatabase(), new RpmEntries()));
        Set<RpmPackage> expected = new LinkedHashSet<>(host.observe(new RpmDatabase()));
        List<Map<String, Value>> entries = new ArrayList<>();
        for (RpmEntries.Entry stored : host.observe(new RpmEntries())) {
            if (expected.remove(stored.asPackage()) || stored.name().equals("gpg-pubkey")) entries.add(entry(stored));
        }
        for (RpmPackage coming : expected) {
            Map<String, Value> entry = entry(coming.name(), "rpm");
            List.of("version", "release", "epoch", "arch").forEach(field -> entry.put(field, Value.UNKNOWN));
            entries.add(entry);
        }
        return entries;
    }

    private static Map<String, Value> entry(RpmEntries.Entry stored) {
        Map<String, Value> entry = entry(stored.name(), "rpm");
        entry.put("version", Value.of(stored.version()));
        entry.put("release", Value.of(stored.release()));
        entry.put("epoch", stored.epoch().isEmpty() ? Value.NONE : Value.of(Long.parseLong(stored.epoch())));
        entry.put("arch", stored.architecture().isEmpty() ? Value.NONE : Value.of(stored.architecture()));
        return entry;
    }

    private static Map<String, Value> entry(String name, String source) {
        return new TreeMap<>(Map.of("name", Value.of(name), "source", Value.of(source)));
    }

    private static Value orUnknown(Optional<String> text) {
        return text.<Value>map(Value::of).orElse(Value.UNKNOWN);
    }
}
