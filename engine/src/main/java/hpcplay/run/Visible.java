package hpcplay.run;

import hpcplay.inventory.HostPattern;
import hpcplay.playbook.Layers;
import hpcplay.playbook.Scope;
import hpcplay.source.Documents;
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

/**
 * The variables that an expression sees. {@code hostvars} and {@code vars} are not listed, as each would hold itself.
 *
 * @param connection how the host is reached, for the variables that no layer has
 */
record Visible(
        Layers layers,
        Map<String, Value> connection,
        HostvarsView hostvars,
        Scope scope,
        Documents documents,
        boolean forSecret)
        implements Variables {
    Visible with(Map<String, Value> more) {
        List<Map<String, Value>> longer = new ArrayList<>(layers.maps());
        longer.add(more);
        return new Visible(new Layers(longer), connection, hostvars, scope, documents, forSecret);
    }

    Visible connectedBy(Map<String, Value> other) {
        return new Visible(layers, other, hostvars, scope, documents, forSecret);
    }

    /** The same, but each variable and file that is read is noted as the source of a secret. */
    Visible secretly() {
        return new Visible(layers, connection, hostvars, scope, documents, true);
    }

    SearchPath searchPath() {
        Inputs inputs = documents.inputs();
        return new SearchPath(
                scope.searchPath().folders(),
                forSecret ? inputs::readSecret : inputs::read,
                inputs::readSecret,
                documents.vault());
    }

    @Override
    public Optional<Value> find(String name) {
        return written(name).or(() -> Optional.ofNullable(connection.get(name)));
    }

    /** A variable, unless only the connection supplies it. */
    Optional<Value> written(String name) {
        if (forSecret && !name.matches("item|groups|hostvars|vars|inventory_.*|ansible_(host|user|port|facts)"))
            documents.inputs().secretVariable(name);
        return switch (name) {
            case "hostvars" -> Optional.of(new Value.Dict(forSecret ? hostvars.secretly() : hostvars));
            case "vars" -> Optional.of(new Templar(this, searchPath()).view());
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
                .select(hostvars.inventory(), (origin, problem) -> {});
    }
}
