package hpcplay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariablesPageTest {
    private static final Pattern VARIABLE = Pattern.compile("(?m)^(\\w+):");

    @Test
    void namesEveryDefaultOfEveryRole() throws IOException {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../roles"))) {
            for (Path file :
                    files.filter(path -> path.endsWith("defaults/main.yml")).toList()) {
                VARIABLE.matcher(Files.readString(file)).results().forEach(found -> names.add(found.group(1)));
            }
        }
        String page = Files.readString(Path.of("../docs/variables.md"));
        assertThat(names)
                .isNotEmpty()
                .filteredOn(name -> !page.contains("`" + name + "`"))
                .isEmpty();
    }
}
