package hpcplay.template.jmespath;

import hpcplay.template.jmespath.QueryLexer.Token;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Limits;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns a query into a function of the current value, by operator precedence. */
final class QueryParser {
    private static final int FLATTEN = 9;
    /** An operator that binds more weakly than this ends a projection. */
    private static final int PROJECTION = 10;

    private static final int STAR = 20;
    private static final int FILTER = 21;
    private static final int DOT = 40;
    private static final int NOT = 45;

    private final QueryLexer tokens;
    private final Operations operations;
    private final QueryFunctions functions;

    QueryParser(QueryLexer tokens, Inspector inspector) {
        this.tokens = tokens;
        this.operations = new Operations(inspector);
        this.functions = new QueryFunctions(inspector, operations);
    }

    UnaryOperator<Value> parse() {
        UnaryOperator<Value> query = expression(0);
        tokens.expect(QueryLexer.END);
        return query;
    }

    private static int strength(String kind) {
        return switch (kind) {
            case "|" -> 1;
            case "||" -> 2;
            case "&&" -> 3;
            case "==", "!=", "<", "<=", ">", ">=" -> 5;
            case "[]" -> FLATTEN;
            case "*" -> STAR;
            case "[?" -> FILTER;
            case "." -> DOT;
            case "!" -> NOT;
            case "{", "[", "(" -> 50;
            default -> 0;
        };
    }

    private UnaryOperator<Value> expression(int weakest) {
        return Limits.nested(() -> {
            UnaryOperator<Value> left = start(tokens.take());
            while (strength(tokens.peek(0).kind()) > weakest) left = continuation(left, tokens.take());
            return left;
        });
    }

    private UnaryOperator<Value> start(Token token) {
        return switch (token.kind()) {
            case QueryLexer.LITERAL -> current -> token.value();
            case QueryLexer.NAME ->
                tokens.skip("(") ? call(token) : current -> operations.field(current, token.value());
            case QueryLexer.QUOTED_NAME -> current -> operations.field(current, token.value());
            case "@" -> current -> current;
            case "*" -> projection(operations::values, STAR);
            case "[]" -> projection(operations::flatten, FLATTEN);
            case "[?" -> filter();
            case "[" -> seesSubscript() ? subscript() : list();
            case "{" -> mapping();
            case "!" -> then(expression(NOT), value -> Value.of(!operations.isTrue(value)));
            case "(" -> closedBy(")");
            default -> throw tokens.unexpected(token);
        };
    }

    private UnaryOperator<Value> continuation(UnaryOperator<Value> left, Token token) {
        return switch (token.kind()) {
            case "." -> then(left, tokens.skip("*") ? projection(operations::values, DOT) : afterDot(DOT));
            case "|" -> then(left, expression(strength("|")));
            case "[" -> then(left, subscript());
            case "[]", "[?" -> then(left, start(token));
            case "||", "&&" -> logic(left, token.kind().equals("||"), expression(strength(token.kind())));
            case "==", "!=", "<", "<=", ">", ">=" -> {
                UnaryOperator<Value> right = expression(strength(token.kind()));
                yield current -> operations.compare(token.kind(), left.apply(current), right.apply(current));
            }
            default -> throw tokens.unexpected(token);
        };
    }

    private UnaryOperator<Value> logic(UnaryOperator<Value> left, boolean decidesAt, UnaryOperator<Value> right) {
        return current -> {
            Value first = left.apply(current);
            return operations.isTrue(first) == decidesAt ? first : right.apply(current);
        };
    }

    private UnaryOperator<Value> afterDot(int weakest) {
        if (tokens.skip("[")) return list();
        if (tokens.skip("{")) return mapping();
        if (tokens.sees(QueryLexer.NAME) || tokens.sees(QueryLexer.QUOTED_NAME) || tokens.sees("*"))
            return expression(weakest);
        throw tokens.unexpected(tokens.peek(0));
    }

    /** Applies what follows to each item of the list that the source gives. */
    private UnaryOperator<Value> projection(UnaryOperator<Value> source, int weakest) {
        UnaryOperator<Value> each = projected(weakest);
        return current -> operations.project(source.apply(current), each);
    }

    private UnaryOperator<Value> projected(int weakest) {
        if (strength(tokens.peek(0).kind()) < PROJECTION) return item -> item;
        if (tokens.sees("[") || tokens.sees("[?")) return expression(weakest);
        tokens.expect(".");
        return afterDot(weakest);
    }

    private UnaryOperator<Value> filter() {
        UnaryOperator<Value> condition = closedBy("]");
        return projection(current -> operations.filter(current, condition), FILTER);
    }

    private boolean seesSubscript() {
        return tokens.sees(QueryLexer.NUMBER)
                || tokens.sees(":")
                || (tokens.sees("*") && tokens.peek(1).kind().equals("]"));
    }

    private UnaryOperator<Value> subscript() {
        if (!seesSubscript()) throw tokens.unexpected(tokens.peek(0));
        if (tokens.skip("*")) {
            tokens.expect("]");
            return projection(current -> current, STAR);
        }
        Value start = bound();
        if (tokens.skip("]")) return current -> operations.index(current, start);
        tokens.expect(":");
        Value stop = bound();
        Value step = tokens.skip(":") ? bound() : Value.NONE;
        tokens.expect("]");
        return projection(current -> operations.slice(current, start, stop, step), STAR);
    }

    private Value bound() {
        return tokens.sees(QueryLexer.NUMBER) ? tokens.take().value() : Value.NONE;
    }

    private UnaryOperator<Value> list() {
        List<UnaryOperator<Value>> items = new ArrayList<>();
        do {
            items.add(expression(0));
        } while (tokens.skip(","));
        tokens.expect("]");
        return current -> operations.isNull(current)
                ? Value.NONE
                : new Seq(items.stream().map(item -> item.apply(current)).toList());
    }

    private UnaryOperator<Value> mapping() {
        Map<Value, UnaryOperator<Value>> fields = new LinkedHashMap<>();
        do {
            Value key = tokens.peek(0).value();
            if (!tokens.skip(QueryLexer.QUOTED_NAME)) tokens.expect(QueryLexer.NAME);
            tokens.expect(":");
            fields.put(key, expression(0));
        } while (tokens.skip(","));
        tokens.expect("}");
        return current -> {
            if (operations.isNull(current)) return Value.NONE;
            Map<Value, Value> entries = new LinkedHashMap<>();
            fields.forEach((key, field) -> entries.put(key, field.apply(current)));
            return new Dict(entries);
        };
    }

    private UnaryOperator<Value> call(Token name) {
        List<UnaryOperator<Value>> arguments = new ArrayList<>();
        while (!tokens.skip(")")) {
            if (tokens.skip("&")) {
                Value reference = new QueryFunctions.Reference(expression(0));
                arguments.add(current -> reference);
            } else {
                arguments.add(expression(0));
            }
            if (!tokens.sees(")")) tokens.expect(",");
        }
        return current -> functions.call(
                PythonText.str(name.value()),
                arguments.stream().map(argument -> argument.apply(current)).toList());
    }

    private UnaryOperator<Value> closedBy(String mark) {
        UnaryOperator<Value> inner = expression(0);
        tokens.expect(mark);
        return inner;
    }

    private static UnaryOperator<Value> then(UnaryOperator<Value> first, UnaryOperator<Value> second) {
        return current -> second.apply(first.apply(current));
    }
}
