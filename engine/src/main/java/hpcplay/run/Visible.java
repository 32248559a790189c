package hpcplay.run;

import hpcplay.host.Foresight;
import hpcplay.inventory.HostPattern;
import hpcplay.playbook.Layers;
import hpcplay.source.Inputs;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.template.Variables;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The variables that an expression sees. {@code hostvars} and {@code vars} are not listed, as each would hold itself.
 *
 * @param connection how the host is reached, for the variables that no layer has
 * @param sweep told when a lookup may have changed something
 */
record Visible(Layers layers, Map<String, Value> connection, Backdrop backdrop, Runnable sweep, boolean forSecret)
        implements Variables {
    private static final Pattern NEVER_SECRET =
            Pattern.compile("item|groups|hostvars|vars|inventory_.*|ansible_(host|user|port|facts)");

    Visible with(Map<String, Value> more) {
        List<Map<String, Value>> longer = new ArrayList<>(layers.maps());
        longer.add(more);
        return new Visible(new Layers(longer), connection, backdrop, sweep, forSecret);
    }

    Visible connectedBy(Map<String, Value> other) {
        return new Visible(layers, other, backdrop, sweep, forSecret);
    }

    /** The same, but each variable and file that is read is noted as the source of a secret. */
    Visible secretly() {
        return new Visible(layers, connection, backdrop, sweep, true);
    }

    SearchPath searchPath() {
        return backdrop.view(forSecret).searchPath();
    }

    Templar templar() {
        return new Templar(this, searchPath(), backdrop.view(forSecret).results());
    }

    @Override
    public <T> T reachOut(Supplier<T> lookup) {
        if (backdrop.rehearsed()) throw new Foresight.Cut();
        try {
            return lookup.get();
        } finally {
            sweep.run();
        }
    }

    @Override
    public Optional<Value> find(String name) {
        return written(name).or(() -> Optional.ofNullable(connection.get(name)));
    }

    /** A variable, unless only the connection supplies it. */
    Optional<Value> written(String name) {
        if (forSecret && !NEVER_SECRET.matcher(name).matches())
            backdrop.inputs().secretVariable(name);
        return switch (name) {
            case "hostvars" -> Optional.of(backdrop.view(forSecret).hostvars());
            case "vars" -> Optional.of(templar().view());
            default -> layers.find(name).map(value -> Inputs.isNamedSecret(name, value) ? Values.secret(value) : value);
        };
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(layers.names());
        names.addAll(connection.keySet());
        return names;
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return new HostPattern(pattern, Origin.of("inventory_hostnames"))
                .select(backdrop.inventory(), (origin, problem) -> {});
    }
}
