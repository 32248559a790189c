package hpcplay.template.syntax;

import hpcplay.source.Spelling;
import hpcplay.template.syntax.Expression.Name;
import hpcplay.template.syntax.Expression.Parameter;
import hpcplay.template.syntax.Statement.Assign;
import hpcplay.template.syntax.Statement.Print;
import hpcplay.template.syntax.Token.Kind;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses tags. Those that only give something a name, such as macro and import, become assignments. */
final class StatementParser {
    private static final List<String> TAGS = List.of(
            "if",
            "for",
            "set",
            "with",
            "macro",
            "call",
            "filter",
            "do",
            "break",
            "continue",
            "include",
            "import",
            "from",
            "extends",
            "block",
            "raw");

    private final Tokens tokens;
    private final Dialect dialect;
    private final ExpressionParser expressions;
    private final Map<String, List<Step>> blocks = new HashMap<>();
    private int openLoops;

    StatementParser(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
        this.expressions = new ExpressionParser(tokens, dialect);
    }

    Program program(String source) {
        List<Step> body = dialect == Dialect.EXPRESSION
                ? List.of(new Step(new Print(expressions.expression()), 0))
                : steps(List.of());
        if (!tokens.at(Kind.END)) throw tokens.expected("the end of the expression");
        return new Program(source, body, blocks, expressions.calls());
    }

    /** Parses up to a tag with one of these names, which is then the next token. */
    private List<Step> steps(List<String> enders) {
        List<Step> steps = new ArrayList<>();
        int opened = tokens.peek().offset();
        while (!tokens.at(Kind.END)) {
            Token token = tokens.next();
            if (token.kind() == Kind.DATA) {
                steps.add(new Step(new Print(new Expression.Literal(Value.of(token.text()))), token.offset()));
                continue;
            }
            if (token.kind() == Kind.TAG_START && enders.stream().anyMatch(tokens::at)) return steps;
            Statement statement = token.kind() == Kind.PRINT_START ? new Print(values()) : tokens.nested(this::tag);
            tokens.close();
            steps.add(new Step(statement, token.offset()));
        }
        if (enders.isEmpty()) return steps;
        throw new SyntaxError("the closing '" + enders.get(0) + "' is missing", Math.max(0, opened - 1));
    }

    private List<Step> bodyBefore(String... enders) {
        tokens.close();
        return steps(List.of(enders));
    }

    private List<Step> body(String ender) {
        List<Step> body = bodyBefore(ender);
        tokens.expect(ender);
        return body;
    }

    /** A body that runs apart from the loops around it. */
    private List<Step> detachedBody(String ender) {
        int outside = openLoops;
        openLoops = 0;
        List<Step> body = body(ender);
        openLoops = outside;
        return body;
    }

    private Statement tag() {
        int offset = tokens.peek().offset();
        String name = tokens.name();
        return switch (name) {
            case "if" -> conditional();
            case "for" -> loop();
            case "set" -> assignment();
            case "with" -> with();
            case "macro" -> macro();
            case "call" -> call();
            case "filter" -> new Print(captured("endfilter", true));
            case "do" -> new Statement.Do(values());
            case "break", "continue" -> jump(name);
            case "include" ->
                new Statement.Include(expressions.expression(), tokens.take("ignore", "missing"), withContext(true));
            case "import" -> importFile();
            case "from" -> importNames();
            case "extends" -> new Statement.Extends(expressions.expression());
            case "block" -> block();
            default -> throw new SyntaxError("unexpected tag '" + name + "'" + Spelling.suggestion(name, TAGS), offset);
        };
    }

    private Statement conditional() {
        Expression condition = values();
        List<Step> then = bodyBefore("endif", "elif", "else");
        int offset = tokens.peek().offset();
        if (tokens.take("elif")) return new Statement.If(condition, then, List.of(new Step(conditional(), offset)));
        return new Statement.If(condition, then, otherwise("endif"));
    }

    private List<Step> otherwise(String ender) {
        if (tokens.take("else")) return body(ender);
        tokens.expect(ender);
        return List.of();
    }

    private Statement loop() {
        Expression target = expressions.tuple(this::target);
        tokens.expect("in");
        Expression items = expressions.tuple(expressions::or);
        Optional<Expression> condition = tokens.take("if") ? Optional.of(expressions.expression()) : Optional.empty();
        boolean recursive = tokens.take("recursive");
        openLoops++;
        List<Step> body = bodyBefore("endfor", "else");
        openLoops--;
        return new Statement.For(target, items, condition, recursive, body, otherwise("endfor"));
    }

    private Statement jump(String name) {
        if (openLoops == 0) throw tokens.error("'" + name + "' must be inside a 'for'");
        return new Statement.Jump(name.equals("break"));
    }

    private Expression target() {
        if (tokens.take("(")) {
            return new Expression.ListOf(expressions.separated(")", () -> tokens.nested(this::target)), true);
        }
        Name name = new Name(tokens.name());
        return tokens.take(".") ? new Expression.Attribute(name, tokens.name()) : name;
    }

    private Statement assignment() {
        Expression target = expressions.tuple(this::target);
        return new Assign(target, tokens.take("=") ? values() : captured("endset", false));
    }

    /** A block's output, passed through the filters that its opening tag names. */
    private Expression captured(String ender, boolean startsWithFilter) {
        List<Step> body = new ArrayList<>();
        Expression output = new Expression.Capture(body);
        Expression filtered = expressions.filtersAndTests(startsWithFilter ? expressions.filter(output) : output);
        body.addAll(detachedBody(ender));
        return filtered;
    }

    private Statement with() {
        List<Assign> assignments = new ArrayList<>();
        while (!tokens.at(Kind.CLOSE)) {
            if (!assignments.isEmpty()) tokens.expect(",");
            Expression target = target();
            tokens.expect("=");
            assignments.add(new Assign(target, expressions.expression()));
        }
        return new Statement.With(assignments, body("endwith"));
    }

    private Statement macro() {
        String name = tokens.name();
        tokens.expect("(");
        return new Assign(new Name(name), new Expression.MacroOf(name, parameters(), detachedBody("endmacro")));
    }

    private Statement call() {
        List<Parameter> parameters = tokens.take("(") ? parameters() : List.of();
        if (!(expressions.expression() instanceof Expression.Invocation invocation)) {
            throw tokens.error("'call' needs a macro and its arguments");
        }
        List<Expression.Argument> arguments = new ArrayList<>(invocation.arguments());
        Expression caller = new Expression.MacroOf("caller", parameters, detachedBody("endcall"));
        arguments.add(new Expression.Argument("caller", caller));
        return new Print(new Expression.Invocation(invocation.callee(), arguments));
    }

    private List<Parameter> parameters() {
        return expressions.separated(
                ")",
                () -> new Parameter(
                        tokens.name(), tokens.take("=") ? Optional.of(expressions.expression()) : Optional.empty()));
    }

    private Statement importFile() {
        Expression file = expressions.expression();
        tokens.expect("as");
        return new Assign(new Name(tokens.name()), new Expression.Imported(file, withContext(false)));
    }

    private Statement importNames() {
        Expression file = expressions.expression();
        tokens.expect("import");
        Map<String, String> namesByAlias = new LinkedHashMap<>();
        do {
            String name = tokens.name();
            namesByAlias.put(tokens.take("as") ? tokens.name() : name, name);
        } while (tokens.take(","));
        Expression imported = new Expression.Imported(file, withContext(false));
        List<Expression> targets = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        namesByAlias.forEach((alias, name) -> {
            targets.add(new Name(alias));
            values.add(new Expression.Attribute(imported, name));
        });
        return new Assign(new Expression.ListOf(targets, true), new Expression.ListOf(values, true));
    }

    private boolean withContext(boolean byDefault) {
        return tokens.take("with", "context") || (!tokens.take("without", "context") && byDefault);
    }

    private Statement block() {
        String name = tokens.name();
        tokens.take("scoped");
        if (blocks.put(name, detachedBody("endblock")) != null) throw tokens.error("two blocks are named " + name);
        tokens.take(name);
        return new Statement.Block(name);
    }

    private Expression values() {
        return expressions.tuple(expressions::expression);
    }
}
