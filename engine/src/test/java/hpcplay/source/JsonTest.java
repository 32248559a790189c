package hpcplay.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Values;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JsonTest {
    @Test
    void marksAreWrittenMasked() {
        assertThat(Json.write(Values.from(List.of(new Secret(Value.of("hunter2")), Value.UNKNOWN, "é"))))
                .isEqualTo("[\"(secret)\", \"(known after apply)\", \"\\u00e9\"]");
    }

    @Test
    void theReadableFormIsSortedAndKeepsItsLetters() {
        assertThat(Json.writeReadable(Json.parse("{\"b\": [], \"a\": \"é\"}")))
                .isEqualTo("{\n    \"a\": \"é\",\n    \"b\": []\n}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[1", "{\"a\":", "1 2"})
    void refusesWhatIsNotOneValue(String text) {
        assertThatThrownBy(() -> Json.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not valid JSON");
    }
}
