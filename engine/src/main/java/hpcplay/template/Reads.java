package hpcplay.template;

import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Variables that note what one evaluation reads of them, down to the keys of mappings. */
final class Reads implements Variables {
    /** A variable, the keys that lead into it, and what was there. Of a mapping that is only entered, that is its kind. */
    private record Read(String name, List<Value> keys, Optional<Value> found, boolean entered) {
        boolean holdsFor(Variables variables) {
            Optional<Value> value = variables.find(name);
            for (Value key : keys) {
                value = value.filter(Value.Dict.class::isInstance)
                        .map(dict -> ((Value.Dict) dict).entries().get(key));
            }
            if (value.isEmpty() || found.isEmpty()) return value.isEmpty() && found.isEmpty();
            return entered ? value.get() instanceof Value.Dict : same(found.get(), value.get());
        }
    }

    private final Variables variables;
    private final List<Read> reads = new ArrayList<>();
    private final Map<String, Optional<Value>> given = new HashMap<>();
    private boolean complete = true;

    Reads(Variables variables) {
        this.variables = variables;
    }

    /** False if the evaluation has looked at the variables as a whole. */
    boolean areComplete() {
        return complete;
    }

    /** Whether the evaluation would have read the same from these. */
    boolean holdFor(Variables other) {
        return reads.stream().allMatch(read -> read.holdsFor(other));
    }

    @Override
    public Optional<Value> find(String name) {
        if (name.equals("vars")) complete = false;
        return given.computeIfAbsent(name, unused -> noted(name, List.of(), variables.find(name)));
    }

    private Optional<Value> noted(String name, List<Value> keys, Optional<Value> found) {
        // A view, such as hostvars, is one object for all hosts, so what is read of it needs no note.
        if (found.orElse(Value.NONE) instanceof Value.Dict dict && isPlain(dict)) {
            reads.add(new Read(name, keys, found, true));
            return Optional.of(new Value.Dict(new Entries(name, keys, dict)));
        }
        reads.add(new Read(name, keys, found, false));
        return found;
    }

    @Override
    public Set<String> names() {
        complete = false;
        return variables.names();
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return variables.hostsMatching(pattern);
    }

    @Override
    public <T> T reachOut(Supplier<T> lookup) {
        return variables.reachOut(lookup);
    }

    private static boolean isPlain(Value.Dict dict) {
        return dict.entries() instanceof LinkedHashMap;
    }

    /** Stricter than equality: the order of keys counts, and a view is the same only as itself. */
    @SuppressWarnings("ReferenceEquality") // what hosts share is found the same at once, however large it is
    private static boolean same(Value one, Value other) {
        if (one == other) return true;
        if (one instanceof Value.Secret first && other instanceof Value.Secret second)
            return same(first.revealed(), second.revealed());
        if (one instanceof Value.Seq first && other instanceof Value.Seq second)
            return Types.isTuple(one) == Types.isTuple(other) && same(first.items(), second.items());
        if (!(one instanceof Value.Dict first && other instanceof Value.Dict second)) return one.equals(other);
        if (first.entries() == second.entries()) return true;
        return isPlain(first)
                && isPlain(second)
                && same(first.entries().keySet(), second.entries().keySet())
                && same(first.entries().values(), second.entries().values());
    }

    private static boolean same(Collection<Value> one, Collection<Value> other) {
        Iterator<Value> others = other.iterator();
        return one.size() == other.size() && one.stream().allMatch(item -> same(item, others.next()));
    }

    /** A mapping that notes each key that is read, or else that all of it was. */
    private final class Entries extends AbstractMap<Value, Value> {
        private final String name;
        private final List<Value> keys;
        private final Value.Dict whole;
        private final Map<Value, Optional<Value>> looked = new HashMap<>();
        private boolean listed;

        Entries(String name, List<Value> keys, Value.Dict whole) {
            this.name = name;
            this.keys = keys;
            this.whole = whole;
        }

        @Override
        public @Nullable Value get(Object key) {
            if (listed || !(key instanceof Value wanted)) return whole.entries().get(key);
            return looked.computeIfAbsent(wanted, this::look).orElse(null);
        }

        private Optional<Value> look(Value key) {
            List<Value> path = Stream.concat(keys.stream(), Stream.of(key)).toList();
            return noted(name, path, Optional.ofNullable(whole.entries().get(key)));
        }

        @Override
        public boolean containsKey(Object key) {
            return get(key) != null;
        }

        @Override
        public Set<Entry<Value, Value>> entrySet() {
            if (!listed) reads.add(new Read(name, keys, Optional.of(whole), false));
            listed = true;
            return whole.entries().entrySet();
        }
    }
}
