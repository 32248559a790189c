package hpcplay.run;

import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.value.Value;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The map behind {@code hostvars}. A host's variables are put together only when they are asked for. */
final class HostvarsView extends AbstractMap<Value, Value> {
    private final Inventory inventory;
    private final BiFunction<String, Boolean, Value> variablesOf;
    private final boolean standsStill;
    private final boolean forSecret;
    private final Map<String, Value> asked = new ConcurrentHashMap<>();

    HostvarsView(
            Inventory inventory,
            BiFunction<String, Boolean, Value> variablesOf,
            boolean standsStill,
            boolean forSecret) {
        this.standsStill = standsStill;
        this.forSecret = forSecret;
        this.inventory = inventory;
        this.variablesOf = variablesOf;
    }

    HostvarsView secretly() {
        return new HostvarsView(inventory, variablesOf, standsStill, true);
    }

    /** Whether no host's variables change while it is in use, as they may when hosts do not wait for each other. */
    boolean standsStill() {
        return standsStill;
    }

    Inventory inventory() {
        return inventory;
    }

    @Override
    public boolean containsKey(Object key) {
        return key instanceof Value.Text name
                && (inventory.hasHost(name.value()) || HostPattern.isImplicitlyLocal(name.value(), inventory));
    }

    @Override
    public @Nullable Value get(Object key) {
        return containsKey(key) ? of(((Value.Text) key).value()) : null;
    }

    @Override
    public int size() {
        return inventory.hostsIn(Inventory.ALL).size();
    }

    @Override
    public Set<Entry<Value, Value>> entrySet() {
        Map<Value, Value> all = new LinkedHashMap<>();
        inventory.hostsIn(Inventory.ALL).forEach(name -> all.put(Value.of(name), of(name)));
        return all.entrySet();
    }

    private Value of(String host) {
        if (!standsStill) return variablesOf.apply(host, forSecret);
        return asked.computeIfAbsent(host, name -> variablesOf.apply(name, forSecret));
    }
}
