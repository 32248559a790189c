package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static hpcplay.template.Fixture.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import hpcplay.template.builtin.Builtins;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import hpcplay.value.Values;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TemplarTest {
    private final Templar templar =
            templar(Map.of("cluster_name", "kestrel", "nodes", List.of("n1"), "conf", Map.of("port", 1)));

    @Test
    void omitLeavesItsContainerOrIsTheResult() {
        Value omitted = template("{{ missing | default(omit) }}");
        assertThat(templar.resolve(omitted)).isEqualTo(Value.OMIT);
        assertThat(templar.resolve(Values.from(List.of(1, omitted, Map.of("a", omitted)))))
                .isEqualTo(Values.from(List.of(1, Map.of())));
    }

    @Test
    void textIsNeverEvaluated() {
        assertThat(templar.resolve(Value.of("{{ 1 }}"))).isEqualTo(Value.of("{{ 1 }}"));
        assertThat(templar.evaluate("('a: \"{' ~ '{ 1 }' ~ '}\"') | from_yaml", ORIGIN))
                .isEqualTo(Values.from(Map.of("a", "{{ 1 }}")));
        assertThatThrownBy(() -> templar.condition(template("{{ '1 == 1' }}"), ORIGIN))
                .hasMessageContaining("type str");
    }

    @Test
    void changesStayInTheirTemplate() {
        Templar shared = templar(Map.of("made", "{{ [[1]] }}", "written", List.of(List.of(1))));
        Value change = template("{% do made[0].append(2) %}{% do written[0].append(2) %}{{ made + written }}");
        assertThat(PythonText.str(shared.resolve(new Seq(List.of(change, template("{{ made + written }}"))))))
                .isEqualTo("[[[1, 2], [1, 2]], [[1], [1]]]");
    }

    @Test
    void aVariableThatIsOnlyAFalseIfIsAnError() {
        assertThatThrownBy(() -> templar(Map.of("flag", "{{ '-v' if false }}")).evaluate("flag | length", ORIGIN))
                .hasMessageContaining("give it an 'else'");
    }

    @Test
    void breakAndContinue() {
        String source =
                "{% for n in range(9) %}{% if n == 1 %}{% continue %}{% elif n == 3 %}{% break %}{% endif %}{{ n }}{% endfor %}";
        assertThat(templar.resolve(template(source))).isEqualTo(Value.of("02"));
    }

    @Test
    void conditions() {
        assertThat(templar.condition(Value.FALSE, ORIGIN)).isEqualTo(Value.FALSE);
        assertThat(templar.condition(Value.of("'n1' in nodes\n"), ORIGIN)).isEqualTo(Value.TRUE);
        assertThat(templar.condition(template("{{ conf.port > 1 }}"), ORIGIN)).isEqualTo(Value.FALSE);
        assertThat(templar.condition(template("'{{ cluster_name }}' == 'kestrel'"), ORIGIN))
                .isEqualTo(Value.TRUE);
        assertThat(templar.condition(Value.of("'a\\n' | length == 2"), ORIGIN)).isEqualTo(Value.TRUE);
        assertThatThrownBy(() -> templar.condition(Value.of("nodes"), ORIGIN))
                .hasMessageContaining("must be true or false");
        assertThatThrownBy(() -> templar.condition(Value.of(" "), ORIGIN)).hasMessageContaining("is empty");
        assertThatThrownBy(() -> templar.condition(template("{{ conf.port }} == 1"), ORIGIN))
                .hasMessageContaining("write the bare name");
    }

    @Test
    void aViewEvaluatesInItsOwnScopeAndOnlyWhatIsRead() {
        Dict other = templar(Map.of("name", "n2", "label", "host {{ name }}", "bad", "{{ 1 // 0 }}"))
                .view();
        Map<Value, Value> hostvars = new AbstractMap<>() {
            @Override
            public Value get(Object key) {
                return other;
            }

            @Override
            public Set<Entry<Value, Value>> entrySet() {
                throw new AssertionError("hostvars was walked");
            }
        };
        Templar first = templar(Map.of("name", "n1", "hostvars", new Dict(hostvars)));
        assertThat(first.evaluate(
                        "[hostvars.n2.label, 'bad' in hostvars.n2] + ['n2'] | map('extract', hostvars, 'name')",
                        ORIGIN))
                .isEqualTo(Values.from(List.of("host n2", true, "n2")));
        assertThatThrownBy(() -> first.evaluate("hostvars.n2.bad | default(1)", ORIGIN))
                .hasMessageContaining("division by zero");
    }

    @Test
    void anUndefinedNameIsReportedWithANearOne() {
        TemplateException error =
                catchThrowableOfType(TemplateException.class, () -> templar.resolve(template("x{{ cluster_nmae }}")));
        assertThat(error).hasMessage("site.yml:7:3: 'cluster_nmae' is undefined; did you mean 'cluster_name'?");
        assertThat(error.undefined()).isTrue();
        assertThatThrownBy(() -> templar.evaluate("conf.prot", ORIGIN)).hasMessageEndingWith("did you mean 'port'?");
    }

    @Test
    void anErrorInAVariableNamesWhereThatIsWritten() {
        Origin defaults = new Origin("defaults.yml", 2, 6);
        Templar nested = templar(Map.of(
                "url",
                new Value.Template("//{{ mirror }}", defaults),
                "bad",
                new Value.Template("{{ 1 + 'a' }}", defaults)));
        assertThatThrownBy(() -> nested.evaluate("url", ORIGIN))
                .hasMessage("site.yml:7:3: 'mirror' is undefined (used at defaults.yml:2:6)");
        assertThatThrownBy(() -> nested.evaluate("bad", ORIGIN))
                .hasMessageStartingWith("defaults.yml:2:6: '+': cannot combine int and str");
    }

    @Test
    void unknownNamesAreFoundWithoutRunning() {
        assertThat(Templar.unknownNames(new Value.Template(
                        "{% if a is defind %}{{ a | uper | map('lowr') }}{{ lookup('fiel') }}{% endif %}", ORIGIN)))
                .containsExactly(
                        "unknown test 'defind'; did you mean 'defined'?",
                        "unknown filter 'uper'; did you mean 'upper'?",
                        "unknown filter 'lowr'; did you mean 'lower'?",
                        "unknown lookup 'fiel'; did you mean 'file'?");
        assertThat(Templar.unknownNamesInExpression("a | ansible.builtin.bool", ORIGIN))
                .isEmpty();
        assertThat(Templar.unknownNamesInExpression("a | uper(", ORIGIN)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {{ range(10 ** 9) }}; more than 1000000 items
            {{ [1] * 10 ** 9 }}; more than 1000000 items
            {{ range(2000) | product(range(2000)) }}; more than 1000000 items
            {{ 'a' * 10 ** 9 }}; over 32 MiB
            {{ '%999999999d' % 1 }}; over 32 MiB
            {% for n in range(99) %}{{ 'a' * 10 ** 6 }}{% endfor %}; over 32 MiB
            {{ 9 ** (9 ** 9) }}; bits
            {% macro m() %}{{ m() }}{% endmacro %}{{ m() }}; levels of nesting
            {% set l = [] %}{% do l.append(l) %}{{ l }}; levels of nesting
            {% set l = range(9999) %}{% for a in l %}{% for b in l %}{% endfor %}{% endfor %}; steps
            """)
    void aRunawayTemplateIsStopped(String source, String message) {
        assertThatThrownBy(() -> templar.resolve(template(source)))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(message);
    }

    @Test
    void deepSourceIsRefused() {
        assertThatThrownBy(() -> templar.evaluate("(".repeat(5000), ORIGIN)).hasMessageContaining("levels of nesting");
        assertThatThrownBy(() -> templar.evaluate("1+".repeat(200_000) + "1", ORIGIN))
                .hasMessageContaining("too deeply");
    }

    @Test
    void everyFunctionRefusesWrongOperandsInPlainWords() {
        List<String> operands =
                List.of("none", "-1", "0", "2", "1.5", "''", "'a'", "[]", "[1, 'a']", "[[]]", "conf", "omit", "range");
        List<String> calls = Stream.concat(
                        Builtins.FILTERS.names().stream().map(name -> "| " + name),
                        Builtins.TESTS.names().stream()
                                .filter(name -> name.matches("\\w+"))
                                .map(name -> "is " + name))
                .toList();
        Random random = new Random(1);
        Supplier<String> operand = () -> operands.get(random.nextInt(operands.size()));
        Set<String> unexplained = new TreeSet<>();
        for (int i = 0; i < 30_000; i++) {
            String arguments = Stream.generate(operand).limit(random.nextInt(4)).collect(Collectors.joining(", "));
            String expression = "(%s) %s(%s)".formatted(operand.get(), calls.get(i % calls.size()), arguments);
            try {
                templar.evaluate(expression, ORIGIN);
            } catch (TemplateException e) {
                if (e.problem().matches("cannot evaluate this.*|.*: null")) unexplained.add(expression);
            }
        }
        assertThat(unexplained).isEmpty();
    }
}
