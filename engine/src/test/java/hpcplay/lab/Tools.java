package hpcplay.lab;

import hpcplay.cli.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs that lab/test installs and insists on, and that a plain {@code mvn verify} does without. */
public final class Tools {
    private Tools() {}

    public static boolean has(String program) {
        return Boolean.getBoolean("tools.required")
                || Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    public static void assertShellcheckPasses(Project project, String... scripts) {
        if (has("shellcheck"))
            project.program(Stream.concat(Stream.of("shellcheck"), Stream.of(scripts))
                            .toArray(String[]::new))
                    .exited(0);
    }
}
