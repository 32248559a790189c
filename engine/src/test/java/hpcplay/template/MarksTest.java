package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Secret in gives secret out, and unknown in gives unknown out. */
final class MarksTest {
    private static final Value PASSWORD = new Secret(Value.of("hunter2"));

    private final Templar templar = Fixture.templar(Map.of(
            "password", PASSWORD,
            "keys", new Secret(Values.from(List.of("hunter2", "b"))),
            "nothing", new Secret(Value.NONE),
            "db", new TreeMap<>(Map.of("host", "sql1", "password", "{{ password }}")),
            "later", Value.UNKNOWN,
            "result", Map.of("rc", 0, "stdout", Value.UNKNOWN),
            "inert", new Secret(Value.of("{{ 1 + 1 }}"))));

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            {{ password }}; hunter2
            x={{ db.password }}; x=hunter2
            {{ password | upper | b64encode }}; SFVOVEVSMg==
            {{ password | length }}; 7
            {{ password[:2] ~ '!' }}; hu!
            {{ password.startswith('h') }}; True
            {{ 'a' if password == 'x' else 'b' }}; b
            {{ password and 'set' }}; set
            {{ db | to_json | length }}; 39
            {{ '%s:%s' % (db.host, db.password) }}; sql1:hunter2
            {{ {password: 1} | list }}; ['hunter2']
            {{ keys | first }}; hunter2
            {{ keys | map('upper') | join }}; HUNTER2B
            {{ [password, 'a'] | sort | first }}; a
            {{ lookup('pipe', 'echo ' ~ password) }}; hunter2
            a{{ nothing }}b; ab
            {{ inert }}; {{ 1 + 1 }}
            {% if password %}yes{% endif %}; yes
            {% set n = 0 %}{% if password %}{% set n = 1 %}{% endif %}{{ n }}; 1
            {% for key in keys %}.{% endfor %}; ..
            {% set d = {} %}{% set _ = d.update({password: 1}) %}{{ d }}; {'hunter2': 1}
            """)
    void whatComesFromASecretIsSecret(String source, String revealed) {
        Value result = templar.resolve(template(source));
        assertThat(result).isInstanceOf(Secret.class);
        assertThat(PythonText.str(Values.reveal(result))).isEqualTo(revealed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db.host", "db | length", "db.keys() | list", "(db | dict2items)[0].value",
                        "(db | combine({'a': 1})).host",
                "password is defined", "'password' in db", "'a' | default(password)", "result.rc", "result | length",
                "true or later", "[later, 1] | last"
            })
    void whatOnlyLiesBesideAMarkIsPlain(String expression) {
        Value result = templar.evaluate(expression, ORIGIN);
        assertThat(Values.containsSecret(result) || Values.containsUnknown(result))
                .isFalse();
    }

    @Test
    void nestedMarksStayWhereTheyAre() {
        assertThat(templar.evaluate("[db.host, db.password, result.stdout]", ORIGIN))
                .isEqualTo(Values.from(List.of("sql1", PASSWORD, Value.UNKNOWN)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password | from_json",
                "password | human_to_bytes",
                "db[password]",
                "'a' | regex_replace(password ~ '(', '')",
                "lookup('file', password)",
                "lookup('vars', password)",
                "lookup('pipe', 'exit 1 #' ~ password)",
                "keys | map('extract', db) | list",
                "'host' | extract(db, keys)",
                "keys | map('human_to_bytes') | list",
                "[1] | map(password) | list",
                "undef(password)",
                "missing | mandatory(password)",
                "password | to_datetime",
                "password is version('1.0', strict=true)",
                "[db] | map(attribute=password) | list",
                "(password ~ ': [') | from_yaml"
            })
    void errorsDoNotQuoteASecret(String expression) {
        assertThatThrownBy(() -> templar.evaluate(expression, ORIGIN))
                .isInstanceOf(TemplateException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "later",
                "later.stdout.split()[0]",
                "later + 1",
                "not later",
                "later is defined",
                "later | default('x')",
                "later is changed",
                "'a' if later else 'b'",
                "result | to_json",
                "[1, later] | sum",
                "range(later)",
                "lookup('file', later)",
                "'a'.startswith(later)",
                "[1, 2] | select('eq', later)"
            })
    void whatComesFromAnUnknownIsUnknown(String expression) {
        assertThat(templar.evaluate(expression, ORIGIN)).isEqualTo(Value.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            id={{ result.stdout }}!; id=?!
            {{ 'id=' ~ later }}; id=?
            a{% if later %}b{% else %}c{% endif %}d; a?d
            a{% for x in later %}{{ x }}{% endfor %}b; a?b
            a{% for x in [1] if later %}{{ x }}{% endfor %}b; a?b
            {% set n = 1 %}{% if later %}{% set n = 2 %}{% endif %}n={{ n }}; ?n=?
            {% set l = [] %}{% for x in later %}{% do l.append(x) %}{% endfor %}={{ l[0] }}; ?=?
            """)
    void unknownTextKeepsWhatIsKnown(String source, String preview) {
        assertThat(templar.resolve(template(source))).isEqualTo(new Unknown(preview.replace("?", Unknown.PLACEHOLDER)));
    }

    @Test
    void textCanBeBothSecretAndUnknown() {
        assertThat(templar.resolve(template("{{ password }} {{ later }}")))
                .isEqualTo(new Secret(new Unknown("hunter2 " + Unknown.PLACEHOLDER)));
    }

    @Test
    void conditionsAreNeverSecret() {
        assertThat(templar.condition(Value.of("password == 'hunter2'"), ORIGIN)).isEqualTo(Value.TRUE);
        assertThat(templar.condition(Value.of("password == later"), ORIGIN)).isEqualTo(Value.UNKNOWN);
    }

    @Test
    void loopsKeepTheMarks() {
        assertThat(templar.query("items", template("{{ keys }}"), ORIGIN, "files"))
                .containsExactly(PASSWORD, new Secret(Value.of("b")));
        assertThat(templar.query("items", template("{{ later }}"), ORIGIN, "files"))
                .containsExactly(Value.UNKNOWN);
    }
}
