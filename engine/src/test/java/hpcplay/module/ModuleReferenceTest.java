package hpcplay.module;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModuleReferenceTest {
    private static final Path PAGE = Path.of("../docs/modules.md");

    @Test
    void thePageIsCurrent() throws IOException {
        if (Boolean.getBoolean("regenerate")) Files.writeString(PAGE, ModuleReference.page());
        assertThat(PAGE)
                .as("rewrite it with: mvn test -Dquick -Dtest=ModuleReferenceTest -Dregenerate")
                .hasContent(ModuleReference.page());
    }

    @Test
    void aSectionShowsWhatIsDeclared() {
        Parameter<String> path =
                Parameter.text("path", "A file.").aliases("dest").required();
        Parameter<Integer> state =
                Parameter.choice("state", Map.of("up", 1, "down", 0), "a | b.").orElse(1);
        Parameter<String> key = Parameter.text("key", "A key.").with(Parameter.Trait.SECRET);

        assertThat(ModuleReference.section(
                        ModuleSpec.of("lift", "Lifts.", path, state, key).atMostOneOf(state, key)))
                .isEqualTo("""

                        ## lift

                        Lifts. It takes at most one of `state`, `key`.

                        | Parameter | Default | Meaning |
                        | --- | --- | --- |
                        | `path` (`dest`) | required | A file. |
                        | `state` | `up` | a \\| b. One of `down`, `up`. |
                        | `key` |  | A key. Kept secret. |
                        """);
    }
}
