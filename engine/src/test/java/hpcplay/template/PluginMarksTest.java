package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Secret and unknown values in {@code json_query} and the address filters. */
final class PluginMarksTest {
    private static final Templar TEMPLAR = templar(Map.of(
            "users",
            List.of(Map.of(
                    "name",
                    "ines",
                    "key",
                    Values.secret(Value.of("10.0.0.1")),
                    "uid",
                    Value.UNKNOWN,
                    "home",
                    "{{ absent }}"))));

    @Test
    void aQueryTakesTheMarksOfOnlyWhatItReads() {
        assertThat(evaluate("users | json_query('[].name')")).isEqualTo(Values.from(List.of("ines")));
        assertThat(evaluate("users | json_query('[0].key')")).isInstanceOf(Secret.class);
        assertThat(evaluate("users | json_query('[?key].name')")).isInstanceOf(Secret.class);
        assertThat(evaluate("users | json_query('[?uid > `0`].name')")).isEqualTo(Value.UNKNOWN);
        assertThatThrownBy(() -> evaluate("users | json_query('[].home')"))
                .hasMessageContaining("'absent' is undefined");
    }

    @Test
    void addressesKeepTheirMarks() {
        assertThat(evaluate("users[0].key | ipmath(1)")).isEqualTo(Values.secret(Value.of("10.0.0.2")));
        assertThat(evaluate("[users[0].uid] | ipaddr")).isEqualTo(Value.UNKNOWN);
        assertThatThrownBy(() -> evaluate("users[0].key | ipaddr('peer')")).hasMessageNotContaining("10.0.0.1");
    }

    @Test
    void aBadQueryIsPointedAt() {
        assertThatThrownBy(() -> evaluate("users | json_query('[0.name')")).hasMessageContaining("at character 3");
        assertThatThrownBy(() -> evaluate("users | json_query('(' * 500)")).hasMessageContaining("levels of nesting");
    }

    private static Value evaluate(String expression) {
        return TEMPLAR.evaluate(expression, ORIGIN);
    }
}
