package hpcplay.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.LosslessText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlTest {
    @TempDir
    Path folder;

    private static String read(String text) {
        return Json.write(Yaml.parseData(text, "vars.yml"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [yes, No, on, y, n, ~]              | [true, false, true, "y", "n", null]
            [0644, 0o644, 0689, 1:30, 80:80]    | [420, "0o644", "0689", 90, "80:80"]
            [1_000, 1e3, 1.0e+3, -.5, .5, 0b11] | [1000, "1e3", 1000.0, "-.5", 0.5, 3]
            ['yes', !!str 1, !!int "7", '${X}'] | ["yes", "1", 7, "${X}"]
            [&a {x: 1, y: 1}, &b {x: 2, z: 2}, {y: 3, <<: [*a, *b]}] | [{"x": 1, "y": 1}, {"x": 2, "z": 2}, {"x": 1, "y": 3, "z": 2}]
            """)
    void scalarsAndMergesAreReadAsAnsibleReadsThem(String yaml, String json) {
        assertThat(read(yaml)).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a: {{ x }}              | 1:4 | must be quoted
            a: {{ x }}.conf         | 1:11 | must be quoted
            a: &a [*a]              | 1:4 | alias to itself
            a: &a {<<: *a, x: 1}    | 1:4 | alias to itself
            a: b: c                 | 1:5 | quote a value
            a: !vault x             | 1:4 | the tag '!vault' is not supported
            """)
    void slipsAreLocated(String yaml, String place, String message) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("vars.yml:" + place, message);
    }

    @Test
    void depthAndAliasExpansionAreBounded() {
        assertThatThrownBy(() -> read("[".repeat(5000))).hasMessageContaining("levels deep");
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        for (int level = 1; level < 40; level++)
            laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1));
        assertThatThrownBy(() -> read(laughs.toString())).hasMessageContaining("once aliases are expanded");
    }

    @Test
    void aNoBreakSpaceIsNamed() {
        assertThatThrownBy(() -> read("- hosts:\u00a0all\n  tasks: []\n")).hasMessageContaining("no-break space");
    }

    @Test
    void aDocumentMayBeLongerThanTheLibraryAllows() {
        String word = "x".repeat(3_200_000);
        assertThat(Yaml.parseData(word, "f")).isEqualTo(Value.of(word));
    }

    @Test
    void aDateStaysTheTextThatItPrintsAs() {
        assertThat(read("2024-01-01")).isEqualTo("\"2024-01-01\"");
    }

    @Test
    void manyAliasesAreFine() {
        assertThat(read("[&a [1], " + "*a, ".repeat(500) + "]")).endsWith("[1], [1]]");
    }

    @Test
    void onlyWrittenTextThatIsNotUnsafeIsATemplate() {
        Node.Sequence list = (Node.Sequence) Yaml.parse("['{{ a }}', !unsafe '{{ a }}', !unsafe ['{{ a }}']]", "f")
                .orElseThrow();
        assertThat(list.items())
                .map(item -> Values.contains(item.value(), Value.Template.class::isInstance))
                .containsExactly(true, false, false);
        assertThat(Yaml.parseData("'{{ a }}'", "f")).isEqualTo(Value.of("{{ a }}"));
    }

    @Test
    void aDuplicateKeyIsAWarningThatNamesBothLines() throws IOException {
        List<String> warnings = new ArrayList<>();
        Path file = Files.writeString(folder.resolve("v.yml"), "\uFEFFa: 1\r\nb: |\r\n  x\r\na: 2\r\n");
        Node node = Yaml.load(file, (origin, problem) -> warnings.add(origin.line() + " " + problem));
        assertThat(Json.write(node.value())).isEqualTo("{\"a\": 2, \"b\": \"x\\n\"}");
        assertThat(warnings)
                .containsExactly(
                        "4 'a' is also set on line 1; only this later value counts, so remove or rename one\n    4 | a: 2\n        ^");
    }

    @Test
    void aFileOfCommentsHasNoVariablesAndAnotherEncodingIsNamed() throws IOException {
        Documents documents = new Documents((origin, problem) -> {});
        assertThat(documents.variables(Files.writeString(folder.resolve("empty.yml"), "# a: 1\n")))
                .isEmpty();
        Path latin = Files.write(folder.resolve("latin.yml"), new byte[] {'a', ':', ' ', (byte) 0xe9});
        assertThatThrownBy(() -> documents.variables(latin)).hasMessageContaining("save it as UTF-8");
    }

    @Test
    void anyBytesSurviveAsText() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[random.nextInt(40)];
            random.nextBytes(bytes);
            assertThat(LosslessText.encode(LosslessText.decode(bytes))).isEqualTo(bytes);
        }
    }
}
