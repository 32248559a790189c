package hpcplay.template.eval;

import com.github.mustachejava.Binding;
import com.github.mustachejava.Code;
import com.github.mustachejava.Iteration;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.codes.ValueCode;
import com.github.mustachejava.reflect.AbstractObjectHandler;
import com.github.mustachejava.util.Wrapper;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Value.Unknown;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives one Mustache render its values: strictly, without reflection, and keeping track of the marks. */
final class MustacheValues extends AbstractObjectHandler {
    private final Scope scope;
    private final Map<String, Value> variables = new HashMap<>();
    private boolean secret;
    private boolean unknown;

    MustacheValues(Scope scope) {
        this.scope = scope;
    }

    Value mark(String text) {
        Value result = unknown ? new Unknown(text) : Value.of(text);
        return secret ? new Secret(result) : result;
    }

    @Override
    public Binding createBinding(String name, TemplateContext context, Code code) {
        return scopes -> {
            try {
                return resolve(name, scopes, !(code instanceof ValueCode));
            } catch (Problem | UndefinedUse e) {
                throw new MustacheException(e, context);
            }
        };
    }

    @Override
    public Wrapper find(String name, List<Object> outer) {
        return scopes -> resolve(name, scopes, false);
    }

    @Override
    public String stringify(Object object) {
        Value value = open((Value) object);
        if (value instanceof Seq || value instanceof Dict) {
            throw new Problem("a " + Types.name(value) + " cannot be printed; go through it with a {{#section}}");
        }
        if (value instanceof None || value instanceof Omit) return "";
        return value instanceof Bool flag ? String.valueOf(flag.value()) : PythonText.str(Containers.settle(value));
    }

    @Override
    public Writer iterate(Iteration iteration, Writer writer, Object object, List<Object> scopes) {
        Value value = open((Value) object);
        if (value instanceof Unknown) return placeholder(writer);
        for (Value item : repetitions(value)) {
            Budget.step();
            writer = iteration.next(writer, item, scopes);
        }
        return writer;
    }

    @Override
    public Writer falsey(Iteration iteration, Writer writer, Object object, List<Object> scopes) {
        Value value = open((Value) object);
        if (value instanceof Unknown) return placeholder(writer);
        return repetitions(value).isEmpty() ? iteration.next(writer, value, scopes) : writer;
    }

    private static List<Value> repetitions(Value value) {
        if (value instanceof Seq seq) return seq.items();
        boolean off = value instanceof None
                || value instanceof Omit
                || value.equals(Value.FALSE)
                || value.equals(Value.of(""));
        return off ? List.of() : List.of(value);
    }

    /** A section may ask for a key that a mapping lacks. Any other missing name is an error. */
    private Value resolve(String name, List<Object> scopes, boolean section) {
        String[] path = name.split("\\.", -1);
        Value value = null;
        boolean insideMapping = false;
        for (int i = scopes.size() - 1; i >= 0 && value == null; i--) {
            Value item = open((Value) scopes.get(i));
            if (item instanceof Unknown) return Value.UNKNOWN;
            if (item instanceof Dict dict) {
                insideMapping = true;
                value = dict.get(path[0]).orElse(null);
            }
        }
        if (value == null) {
            value = variables.computeIfAbsent(path[0], scope::variable);
            boolean optionalKey = section && insideMapping && value instanceof Undefined;
            if (optionalKey && scope.find(path[0]).isEmpty()) return Value.NONE;
        }
        for (int i = 1; i < path.length; i++) {
            if (section && open(value) instanceof Dict dict && dict.get(path[i]).isEmpty()) return Value.NONE;
            value = Members.follow(value, Value.of(path[i]), new Inspector());
        }
        return open(value);
    }

    private Value open(Value value) {
        if (value instanceof Secret marked) {
            secret = true;
            return open(marked.revealed());
        }
        unknown |= value instanceof Unknown;
        return value instanceof Unknown ? value : new Inspector().open(value);
    }

    private static Writer placeholder(Writer writer) {
        try {
            return writer.append(Unknown.PLACEHOLDER + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
