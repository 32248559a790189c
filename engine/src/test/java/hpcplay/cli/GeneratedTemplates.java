package hpcplay.cli;

import static java.util.stream.Collectors.joining;

import hpcplay.template.builtin.Builtins;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes Jinja2 from its grammar, and damages some of it. It names no lookup that reads a file, a program or a URL. */
final class GeneratedTemplates {
    static final String VARIABLES = """
            text: "node01.example.org, b=2"
            numbers: [3, 1, 2]
            rows: [{name: a, ports: [1, 2]}, {name: b, ports: []}]
            conf: {port: 22, inner: {list: [x]}, 1: one}
            derived: "{{ numbers | sum }}"
            cycle: "{{ cycle }}"
            """;

    private static final List<String> ATOMS = words(
            "text numbers rows conf derived cycle hidden later missing x y ns ns.v loop m omit"
                    + " none true 0 1 2 3 -1 7 64 1000 2147483647 -2147483648 (10**30) 0.5 -0.0 1e308 (1e308*10) ('nan'|float) [] {} () [[]] '' 'a' 'name' 'ports' ',' '.' '/a/b.c'"
                    + " '😀é' '%s' '%05.2f' '%c' '%(port)d' '{}' '{0:>9,}' '{:c}' '(a+)+$' '(.)' '\\\\1' '10.0.0.1/24' 'fe80::1/64' '1.2.3' '2G' 'http://u:p@h:1/?q'"
                    + " '[1,{\"a\":2}]' '%Y-%j' '[*].name' '[?a>`1`]|[0]' 'upper' 'defined' 'eq' now() (now()-now()) range");
    private static final List<String> OPERATORS = words("+ - * / // % ** ~ == != < >= in and or");
    private static final List<String> METHODS = words(
            "split rsplit splitlines join format replace strip zfill center ljust find rfind index count"
                    + " partition startswith title append extend insert pop remove sort reverse copy items keys values get update setdefault strftime total_seconds cycle changed");
    private static final List<String> KEYWORDS =
            words("attribute default reverse width indent recursive list_merge repeat seed count start fill_with");
    private static final List<String> FUNCTIONS = words("range dict namespace joiner undef m loop caller");
    private static final List<String> LOOKUPS =
            words("items list dict nested together flattened indexed_items subelements sequence vars varnames");
    private static final List<String> PIECES = GeneratedInputTest.pieces(
            "{{ }} {% %} {# #} - + ( ) [ ] { } ' \" \\ | . , : = * is not if else for in endif endfor raw endraw set 0x 1e _ #jinja2:");

    // These take their time by design, or look at this machine's files.
    private static final List<String> FILTERS = Builtins.FILTERS.names().stream()
            .filter(name -> !name.matches("password_hash|fileglob|.*\\..*"))
            .toList();
    private static final List<String> TESTS =
            Builtins.TESTS.names().stream().filter(name -> name.matches("\\w+")).toList();

    private final Random random;
    private final Predicate<String> isRefused;

    /** Most random expressions are refused, so an operand is drawn again until it has a value. */
    GeneratedTemplates(Random random, Predicate<String> isRefused) {
        this.random = random;
        this.isRefused = isRefused;
    }

    String next() {
        String source = switch (random.nextInt(4)) {
            case 0 -> expression(2);
            case 1 -> "{% set ns = namespace(v=[]) %}" + statements(2);
            default -> "{{ " + expression(1 + random.nextInt(3)) + " }}";
        };
        return random.nextInt(4) == 0 ? GeneratedInputTest.mutated(random, List.of(source), PIECES) : source;
    }

    private String statements(int depth) {
        return Stream.generate(() -> statement(depth))
                .limit(1 + random.nextInt(3))
                .collect(joining());
    }

    private String statement(int depth) {
        String value = operand(1);
        if (depth == 0) return random.nextBoolean() ? "line\n" : "{{ " + value + " }}";
        String body = statements(depth - 1);
        return switch (random.nextInt(12)) {
            case 0 -> "{% if " + value + " %}" + body + "{%- elif x -%}b{% else %}c{% endif %}";
            case 1 -> "{% for x in " + value + " %}" + body + "{% else %}e{% endfor %}";
            case 2 -> "{% for x, y in conf.items() if " + value + " recursive %}" + body + "{% continue %}{% endfor %}";
            case 3 -> "{% set " + any(List.of("x", "y", "ns.v", "x, y")) + " = " + value + " %}";
            case 4 -> "{% set y | " + any(FILTERS) + " %}" + body + "{% endset %}";
            case 5 -> "{% macro m(x, y=" + value + ") %}" + body + "{% endmacro %}";
            case 6 -> "{% call(x) m(" + value + ") %}" + body + "{% endcall %}";
            case 7 -> "{% with x = " + value + " %}" + body + "{% endwith %}";
            case 8 -> "{% do ns.v." + any(METHODS) + "(" + arguments(1) + ") %}";
            case 9 -> "{% block b %}" + body + "{% endblock %}{# c #}{% raw %}{{{% endraw %}";
            case 10 -> "{% for y in numbers %}" + body + "{% endfor %}";
            default -> "{{ " + value + " }}";
        };
    }

    private String expression(int depth) {
        if (depth == 0) return any(ATOMS);
        String left = operand(random.nextInt(depth));
        String right = operand(random.nextInt(depth));
        return switch (random.nextInt(16)) {
            case 0, 1 -> left + " " + any(OPERATORS) + " " + right;
            case 2 -> left + " is " + any(TESTS) + "(" + arguments(depth - 1) + ")";
            case 3, 4 -> left + "." + any(METHODS) + "(" + arguments(depth - 1) + ")";
            case 5 -> left + "[" + right + any(List.of("", ":", "::-1", ":2")) + "]";
            case 6 ->
                any(List.of("[%s, %s]", "(%s, %s)", "{%s: %s} ", "%s if %s", "not %s or -(%s)"))
                        .formatted(left, right);
            case 7 -> any(FUNCTIONS) + "(" + arguments(depth - 1) + ")";
            case 8 -> "query('" + any(LOOKUPS) + "', " + arguments(depth - 1) + ")";
            default -> left + " | " + any(FILTERS) + "(" + arguments(depth - 1) + ")";
        };
    }

    private String operand(int depth) {
        String operand = expression(depth);
        for (int tries = 0; depth > 0 && tries < 10 && isRefused.test(operand); tries++) operand = expression(depth);
        return "(" + operand + ")";
    }

    private String arguments(int depth) {
        return Stream.generate(() -> (random.nextInt(8) == 0 ? any(KEYWORDS) + "=" : random.nextInt(30) == 0 ? "*" : "")
                        + operand(random.nextInt(depth + 1)))
                .limit(random.nextInt(2) + random.nextInt(4) / 3 + random.nextInt(8) / 7)
                .collect(joining(", "));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
