package hpcplay.template.eval;

import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Namespace;
import hpcplay.template.runtime.Problem;
import hpcplay.template.syntax.Expression;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a template has set in one scope, and the source whose statements run in it. */
final class Frame {
    private final @Nullable Frame parent;
    private final Source source;
    private final Map<String, Value> names = new LinkedHashMap<>();

    Frame(@Nullable Frame parent, Source source) {
        this.parent = parent;
        this.source = source;
    }

    Frame child() {
        return new Frame(this, source);
    }

    Source source() {
        return source;
    }

    Map<String, Value> ownNames() {
        return names;
    }

    @Nullable
    Value find(String name) {
        Value value = names.get(name);
        return value != null || parent == null ? value : parent.find(name);
    }

    void set(String name, Value value) {
        names.put(name, value);
    }

    /** Assigns to a name, unpacks into several, or sets an attribute of a namespace. */
    void assign(Expression target, Value value) {
        if (target instanceof Expression.Name name) {
            set(name.name(), value);
        } else if (target instanceof Expression.ListOf targets) {
            unpack(targets.items(), value);
        } else if (target instanceof Expression.Attribute attribute
                && attribute.target() instanceof Expression.Name owner
                && find(owner.name()) instanceof Namespace namespace) {
            namespace.names().put(attribute.name(), value);
        } else {
            throw new Problem("only an attribute of a namespace() can be set");
        }
    }

    private void unpack(List<Expression> targets, Value value) {
        Inspector inspector = new Inspector();
        Value items = inspector.apply("unpacking", () -> {
            List<Value> found = inspector.items(value);
            if (found.size() == targets.size()) return new Seq(found);
            throw new Problem("expected " + targets.size() + " values, got " + found.size());
        });
        for (int i = 0; i < targets.size(); i++) assign(targets.get(i), Members.get(items, Value.of(i)));
    }
}
