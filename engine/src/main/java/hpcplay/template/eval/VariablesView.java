package hpcplay.template.eval;

import hpcplay.template.SearchPath;
import hpcplay.template.Variables;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.KeyedEntries;
import hpcplay.value.Value;
import hpcplay.value.Value.Text;
import java.util.AbstractMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All variables as a mapping, each evaluated in its own scope when it is read. */
public final class VariablesView extends AbstractMap<Value, Value> {
    private final Variables variables;
    private final SearchPath searchPath;

    public VariablesView(Variables variables, SearchPath searchPath) {
        this.variables = variables;
        this.searchPath = searchPath;
    }

    @Override
    public @Nullable Value get(Object key) {
        if (!(key instanceof Text name)) return null;
        Budget.spend(Work.VALUE_MADE, 1);
        return new Scope(variables, searchPath).find(name.value()).orElse(null);
    }

    @Override
    public boolean containsKey(Object key) {
        return key instanceof Text name && variables.find(name.value()).isPresent();
    }

    @Override
    public Set<Value> keySet() {
        return variables.names().stream().map(Value::of).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public Set<Entry<Value, Value>> entrySet() {
        return new KeyedEntries(this);
    }
}
