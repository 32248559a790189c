package hpcplay.template.eval;

import hpcplay.template.builtin.Builtins;
import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Broken;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Operators;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.template.syntax.Expression;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Evaluates the expressions of one running template. */
final class Evaluator {
    private final Scope scope;
    private final Interpreter interpreter;
    // A template sees its own changes to a variable's list or mapping; nothing else does.
    private final Map<String, Value> variables = new HashMap<>();

    Evaluator(Scope scope, Interpreter interpreter) {
        this.scope = scope;
        this.interpreter = interpreter;
    }

    Value evaluate(Expression expression, Frame frame) {
        if (expression instanceof Expression.Literal literal) return literal.value();
        if (expression instanceof Expression.Name name) return name(name.name(), frame);
        if (expression instanceof Expression.Attribute attribute) {
            return Members.get(evaluate(attribute.target(), frame), Value.of(attribute.name()));
        }
        if (expression instanceof Expression.Item item) {
            return item(evaluate(item.target(), frame), evaluate(item.key(), frame));
        }
        if (expression instanceof Expression.Filter filter) {
            Value subject = evaluate(filter.subject(), frame);
            return Builtins.FILTERS.call(filter.name(), subject, arguments(filter.arguments(), frame), scope);
        }
        if (expression instanceof Expression.Test test) {
            Value subject = evaluate(test.subject(), frame);
            return Builtins.TESTS.call(test.name(), subject, arguments(test.arguments(), frame), scope);
        }
        if (expression instanceof Expression.Binary binary) return binary(binary, frame);
        if (expression instanceof Expression.Unary unary) {
            return Operators.unary(unary.operator(), evaluate(unary.operand(), frame));
        }
        if (expression instanceof Expression.Conditional conditional) return conditional(conditional, frame);
        if (expression instanceof Expression.Invocation invocation) return invoke(invocation, frame);
        if (expression instanceof Expression.Slice slice) {
            List<Value> parts = all(List.of(slice.target(), slice.start(), slice.stop(), slice.step()), frame);
            return Members.slice(parts.get(0), parts.get(1), parts.get(2), parts.get(3));
        }
        return construct(expression, frame);
    }

    private Value construct(Expression expression, Frame frame) {
        if (expression instanceof Expression.ListOf list) {
            List<Value> items = all(list.items(), frame);
            Budget.spend(Work.STEP, 1 + items.size() / 4);
            items.forEach(Budget::hold);
            return list.tuple() ? Types.tuple(items) : Containers.changeable(new Seq(items));
        }
        if (expression instanceof Expression.DictOf dict) return dict(dict, frame);
        if (expression instanceof Expression.Capture capture) return interpreter.capture(capture.body(), frame.child());
        if (expression instanceof Expression.MacroOf macro) return new Macro(macro, frame, interpreter);
        if (expression instanceof Expression.Imported imported)
            return interpreter.files().importFile(imported, frame);
        String source = ((Expression.Embedded) expression).source();
        return scope.adopt(new Value.Template(source, frame.source().origin()));
    }

    private Value name(String name, Frame frame) {
        Value local = frame.find(name);
        if (local != null) return Broken.check(local);
        Value value = variables.computeIfAbsent(name, scope::variable);
        if (!(value instanceof Undefined)) return value;
        if (name.equals("omit")) return Value.OMIT;
        if (!Builtins.GLOBALS.has(name) || scope.find(name).isPresent()) return value;
        return new Global(name, scope);
    }

    /** An undefined target only gives undefined, but an undefined key is an error at once. */
    private static Value item(Value target, Value key) {
        if (key instanceof Undefined undefined && !(target instanceof Undefined)) throw new UndefinedUse(undefined);
        return Members.get(target, key);
    }

    private List<Value> all(List<Expression> expressions, Frame frame) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) values.add(evaluate(expression, frame));
        return values;
    }

    private Value dict(Expression.DictOf dict, Frame frame) {
        List<Map.Entry<Value, Value>> pairs = dict.entries().stream()
                .map(entry ->
                        Map.entry(evaluate(entry.getKey(), frame), Budget.hold(evaluate(entry.getValue(), frame))))
                .toList();
        Inspector inspector = new Inspector();
        return inspector.apply("{}", () -> {
            Map<Value, Value> entries = new LinkedHashMap<>();
            pairs.forEach(pair -> entries.put(inspector.key(pair.getKey()), pair.getValue()));
            return new Dict(entries);
        });
    }

    private Value binary(Expression.Binary binary, Frame frame) {
        Value left = evaluate(binary.left(), frame);
        Supplier<Value> right = () -> evaluate(binary.right(), frame);
        return switch (binary.operator()) {
            case "and" -> choose(left, right, () -> left);
            case "or" -> choose(left, () -> left, right);
            case "~" -> concatenate(left, right.get());
            default -> Operators.binary(binary.operator(), left, right.get());
        };
    }

    private Value conditional(Expression.Conditional conditional, Frame frame) {
        return choose(
                evaluate(conditional.condition(), frame),
                () -> evaluate(conditional.then(), frame),
                () -> conditional
                        .otherwise()
                        .map(otherwise -> evaluate(otherwise, frame))
                        .orElse(Types.NOTHING));
    }

    private static Value choose(Value condition, Supplier<Value> ifTrue, Supplier<Value> ifFalse) {
        Inspector inspector = new Inspector();
        Value truth = Values.reveal(inspector.operate("if", () -> Value.of(inspector.truth(condition))));
        return truth instanceof Bool flag ? inspector.mark((flag.value() ? ifTrue : ifFalse).get()) : truth;
    }

    /** Goes through an output, so that an unknown result keeps the text that is known. */
    private static Value concatenate(Value left, Value right) {
        return new Inspector().operate("'~'", () -> {
            Output output = Output.ofText();
            output.append(left);
            output.append(right);
            return output.result();
        });
    }

    private Value invoke(Expression.Invocation invocation, Frame frame) {
        Value callee;
        if (invocation.callee() instanceof Expression.Attribute method) {
            Value target = evaluate(method.target(), frame);
            Optional<Library> methods = Builtins.methodsOf(target);
            if (methods.isPresent()) {
                Value result =
                        methods.get().call(method.name(), target, arguments(invocation.arguments(), frame), scope);
                if (Builtins.changesItsSubject(method.name())) interpreter.dependsOn(result);
                return result;
            }
            callee = Members.get(target, Value.of(method.name()));
        } else {
            callee = evaluate(invocation.callee(), frame);
        }
        if (callee instanceof Invocable function) return function.invoke(arguments(invocation.arguments(), frame));
        Inspector inspector = new Inspector();
        return inspector.apply("call", () -> {
            throw Problem.expected("a macro or a function", inspector.open(callee));
        });
    }

    private Arguments arguments(List<Expression.Argument> written, Frame frame) {
        List<Value> positional = new ArrayList<>();
        Map<String, Value> keywords = new LinkedHashMap<>();
        for (Expression.Argument argument : written) {
            Value value = evaluate(argument.value(), frame);
            switch (argument.label()) {
                case "" -> positional.add(value);
                case "*" -> positional.addAll(interpreter.itemsOf(value).orElse(List.of(Value.UNKNOWN)));
                case "**" ->
                    interpreter
                            .itemsOf(value)
                            .orElse(List.of())
                            .forEach(key -> keywords.put(PythonText.str(Values.reveal(key)), Members.get(value, key)));
                default -> keywords.put(argument.label(), value);
            }
        }
        return new Arguments(positional, keywords);
    }
}
