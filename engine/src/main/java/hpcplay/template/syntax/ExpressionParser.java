package hpcplay.template.syntax;

import hpcplay.template.syntax.Expression.Argument;
import hpcplay.template.syntax.Expression.Binary;
import hpcplay.template.syntax.Expression.Literal;
import hpcplay.template.syntax.Expression.Unary;
import hpcplay.template.syntax.Token.Kind;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Parses expressions by recursive descent, loosest binding first. */
final class ExpressionParser {
    private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=", "in");
    private static final List<List<String>> ARITHMETIC =
            List.of(List.of("+", "-"), List.of("~"), List.of("*", "/", "//", "%"), List.of("**"));
    private static final List<String> AFTER_TEST = List.of("else", "or", "and", "if");
    private static final List<String> LOOKUP_FUNCTIONS = List.of("lookup", "query", "q");
    private static final Literal NONE = new Literal(Value.NONE);

    private final Tokens tokens;
    private final List<Expression> calls = new ArrayList<>();
    private boolean stringsHoldTemplates;

    ExpressionParser(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.stringsHoldTemplates = dialect == Dialect.EXPRESSION;
    }

    List<Expression> calls() {
        return calls;
    }

    /** One expression, or several with commas between them. */
    Expression tuple(Supplier<Expression> item) {
        Expression first = item.get();
        if (!tokens.at(",")) return first;
        List<Expression> items = new ArrayList<>(List.of(first));
        while (tokens.take(",") && !tokens.at(Kind.CLOSE) && !tokens.at(")")) items.add(item.get());
        return new Expression.ListOf(items, true);
    }

    Expression expression() {
        return tokens.nested(() -> {
            Expression value = or();
            while (tokens.take("if")) {
                Expression condition = or();
                Optional<Expression> otherwise = tokens.take("else") ? Optional.of(expression()) : Optional.empty();
                value = new Expression.Conditional(condition, value, otherwise);
            }
            return value;
        });
    }

    Expression or() {
        Expression left = and();
        while (tokens.take("or")) left = new Binary("or", left, and());
        return left;
    }

    private Expression and() {
        Expression left = not();
        while (tokens.take("and")) left = new Binary("and", left, not());
        return left;
    }

    private Expression not() {
        return tokens.take("not") ? new Unary("not", tokens.nested(this::not)) : comparison();
    }

    /** {@code a < b < c} becomes {@code a < b and b < c}. */
    private Expression comparison() {
        Expression left = arithmetic(0);
        Expression chain = null;
        while (true) {
            Optional<String> operator = tokens.take("not", "in") ? Optional.of("not in") : tokens.takeAny(COMPARISONS);
            if (operator.isEmpty()) return chain == null ? left : chain;
            Binary link = new Binary(operator.get(), left, arithmetic(0));
            chain = chain == null ? link : new Binary("and", chain, link);
            left = link.right();
        }
    }

    private Expression arithmetic(int level) {
        if (level == ARITHMETIC.size()) return filtersAndTests(signed());
        Expression left = arithmetic(level + 1);
        while (true) {
            Optional<String> operator = tokens.takeAny(ARITHMETIC.get(level));
            if (operator.isEmpty()) return left;
            left = new Binary(operator.get(), left, arithmetic(level + 1));
        }
    }

    private Expression signed() {
        if (tokens.at("-") || tokens.at("+")) return new Unary(tokens.next().text(), tokens.nested(this::signed));
        return postfix(primary());
    }

    Expression filtersAndTests(Expression subject) {
        while (true) {
            if (tokens.take("|")) subject = filter(subject);
            else if (tokens.take("is")) subject = tokens.take("not") ? new Unary("not", test(subject)) : test(subject);
            else return subject;
        }
    }

    Expression filter(Expression subject) {
        return noted(new Expression.Filter(dottedName(), subject, tokens.take("(") ? arguments() : List.of()));
    }

    private Expression test(Expression subject) {
        String name = dottedName();
        if (tokens.take("(")) return noted(new Expression.Test(name, subject, arguments()));
        boolean bareArgument =
                (tokens.at(Kind.NAME) && !AFTER_TEST.contains(tokens.peek().text()))
                        || tokens.at(Kind.STRING)
                        || tokens.at(Kind.NUMBER)
                        || tokens.at("[")
                        || tokens.at("{");
        List<Argument> arguments = bareArgument ? List.of(new Argument("", postfix(primary()))) : List.of();
        return noted(new Expression.Test(name, subject, arguments));
    }

    private String dottedName() {
        StringJoiner name = new StringJoiner(".").add(tokens.name());
        while (tokens.take(".")) name.add(tokens.name());
        return name.toString();
    }

    private Expression postfix(Expression target) {
        while (true) {
            if (tokens.take("(")) {
                target = invocation(target);
            } else if (tokens.take("[")) {
                target = subscript(target);
                tokens.expect("]");
            } else if (tokens.take(".")) {
                target = tokens.at(Kind.NUMBER)
                        ? new Expression.Item(target, primary())
                        : new Expression.Attribute(target, tokens.name());
            } else {
                return target;
            }
        }
    }

    private Expression invocation(Expression callee) {
        boolean outside = stringsHoldTemplates;
        stringsHoldTemplates |= callee instanceof Expression.Name name && LOOKUP_FUNCTIONS.contains(name.name());
        List<Argument> arguments = arguments();
        stringsHoldTemplates = outside;
        return noted(new Expression.Invocation(callee, arguments));
    }

    private Expression subscript(Expression target) {
        Expression start = tokens.at(":") ? NONE : tuple(this::expression);
        if (!tokens.take(":")) return new Expression.Item(target, start);
        Expression stop = tokens.at(":") || tokens.at("]") ? NONE : expression();
        Expression step = tokens.take(":") && !tokens.at("]") ? expression() : NONE;
        return new Expression.Slice(target, start, stop, step);
    }

    private List<Argument> arguments() {
        return separated(")", () -> {
            if (tokens.at("*") || tokens.at("**"))
                return new Argument(tokens.next().text(), expression());
            if (!tokens.ahead(1, "=")) return new Argument("", expression());
            String keyword = tokens.name();
            tokens.expect("=");
            return new Argument(keyword, expression());
        });
    }

    /** Items with commas between them, up to and including the closing bracket. */
    <T> List<T> separated(String closer, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!tokens.take(closer)) {
            items.add(item.get());
            if (!tokens.at(closer) && !tokens.take(",")) throw tokens.expected("',' or '" + closer + "'");
        }
        return items;
    }

    private Expression primary() {
        if (tokens.at(Kind.NAME)) return named(tokens.name());
        if (tokens.at(Kind.NUMBER)) return new Literal(Literals.number(tokens.next()));
        if (tokens.at(Kind.STRING)) return string();
        if (tokens.take("[")) return new Expression.ListOf(separated("]", this::expression), false);
        if (tokens.take("{")) return new Expression.DictOf(separated("}", this::entry));
        if (!tokens.take("(")) throw tokens.expected("a value");
        Expression inner = tokens.at(")") ? new Expression.ListOf(List.of(), true) : tuple(this::expression);
        tokens.expect(")");
        return inner;
    }

    private Map.Entry<Expression, Expression> entry() {
        if (tokens.at("{")) throw tokens.error("'{{' cannot stand in an expression; write the bare name");
        Expression key = expression();
        tokens.expect(":");
        return Map.entry(key, expression());
    }

    private Expression string() {
        StringBuilder joined = new StringBuilder();
        while (tokens.at(Kind.STRING)) joined.append(tokens.next().text());
        String text = joined.toString();
        boolean template = stringsHoldTemplates && text.contains("{{") && text.contains("}}");
        return template ? new Expression.Embedded(text) : new Literal(Value.of(text));
    }

    private static Expression named(String name) {
        return switch (name) {
            case "true", "True" -> new Literal(Value.TRUE);
            case "false", "False" -> new Literal(Value.FALSE);
            case "none", "None" -> NONE;
            default -> new Expression.Name(name);
        };
    }

    private Expression noted(Expression call) {
        calls.add(call);
        return call;
    }
}
