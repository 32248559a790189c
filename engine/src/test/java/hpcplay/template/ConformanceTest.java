package hpcplay.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.source.Json;
import hpcplay.source.SourceFiles;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks expressions against the answers that ansible-core 2.19 gave. */
final class ConformanceTest {
    static Stream<Named<Dict>> cases() {
        return Stream.of("expressions.json", "more-expressions.json", "plugin-expressions.json")
                .map(name -> SourceFiles.read(Path.of("src/test/resources/conformance", name)))
                .flatMap(json -> ((Seq) Json.parse(json)).items().stream())
                .map(Dict.class::cast)
                .map(recorded -> Named.of(PythonText.str(recorded.get("name").orElseThrow()), recorded));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesAnsiblesAnswer(Dict recorded) {
        Map<String, Value> fields = recorded.fields();
        Templar templar = Fixture.templar(((Dict) fields.get("vars")).fields());
        Value template = Fixture.written(fields.get("template"));
        String name = PythonText.str(fields.get("name"));
        if (fields.containsKey("error")) {
            assertThatThrownBy(() -> templar.resolve(template), name)
                    .isInstanceOf(TemplateException.class)
                    .hasMessageNotContaining("cannot evaluate this");
        } else {
            assertThat(Json.write(templar.resolve(template))).as(name).isEqualTo(Json.write(fields.get("expected")));
        }
    }
}
