package hpcplay.template.syntax;

import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a template that has a value. */
public sealed interface Expression {
    record Literal(Value value) implements Expression {}

    /** A string literal that holds a template, which Ansible evaluates in conditions and in a lookup's terms. */
    record Embedded(String source) implements Expression {}

    record Name(String name) implements Expression {}

    record ListOf(List<Expression> items, boolean tuple) implements Expression {}

    record DictOf(List<Map.Entry<Expression, Expression>> entries) implements Expression {}

    record Attribute(Expression target, String name) implements Expression {}

    record Item(Expression target, Expression key) implements Expression {}

    record Slice(Expression target, Expression start, Expression stop, Expression step) implements Expression {}

    record Unary(String operator, Expression operand) implements Expression {}

    record Binary(String operator, Expression left, Expression right) implements Expression {}

    record Conditional(Expression condition, Expression then, Optional<Expression> otherwise) implements Expression {}

    record Invocation(Expression callee, List<Argument> arguments) implements Expression {}

    record Filter(String name, Expression subject, List<Argument> arguments) implements Expression {}

    record Test(String name, Expression subject, List<Argument> arguments) implements Expression {}

    /** The output of a {@code set} or {@code filter} block. */
    record Capture(List<Step> body) implements Expression {}

    record MacroOf(String name, List<Parameter> parameters, List<Step> body) implements Expression {}

    /** What another file defines, for {@code import}. */
    record Imported(Expression file, boolean withContext) implements Expression {}

    /** The label is a keyword, {@code *}, {@code **}, or empty for a positional argument. */
    record Argument(String label, Expression value) {}

    record Parameter(String name, Optional<Expression> fallback) {}
}
