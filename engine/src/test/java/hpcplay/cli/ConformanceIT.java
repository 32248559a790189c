package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Json;
import hpcplay.source.ShellWords;
import hpcplay.source.SourceFiles;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the launcher's jar on playbooks whose exit status, recap and files were recorded from ansible-core 2.19. A case
 * is a folder with site.yml, an inventory, perhaps further arguments in "args", and expected.json.
 */
class ConformanceIT {
    private static final Path CASES = Path.of("src/test/resources/conformance/playbooks");
    private static final Pattern RECAP = Pattern.compile("(?m)^(\\S+) +: (ok=.*)$");
    private static final Pattern COUNT = Pattern.compile("(\\w+)=(\\d+)");

    static Stream<String> cases() {
        return SourceFiles.list(CASES).stream()
                .map(folder -> folder.getFileName().toString());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void endsAsAnsibleDoes(String name, @TempDir Path temporary) throws Exception {
        // The answers were recorded in a folder of this name, which ansible_search_path shows.
        Path folder = temporary.resolve("case");
        new Project(temporary)
                .program("cp", "-a", CASES.resolve(name).toAbsolutePath().toString(), folder.toString())
                .exited(0);
        Path out = Files.createDirectory(temporary.toRealPath().resolve("out"));
        Path log = temporary.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command(folder, out))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();

        String printed = Files.readString(log);
        Value found = Values.from(Map.of("exit", process.exitValue(), "recap", recap(printed), "files", files(out)));
        Value expected = Json.parse(Files.readString(folder.resolve("expected.json")));
        assertThat(Json.writeReadable(found)).as(printed).isEqualTo(Json.writeReadable(expected));
    }

    private static List<String> command(Path folder, Path out) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = Path.of("target/hpcplay.jar").toAbsolutePath().toString();
        String inventory = Files.exists(folder.resolve("hosts.yml")) ? "hosts.yml" : "hosts";
        List<String> command = new ArrayList<>(List.of("sh", "-c", "umask 022; exec \"$@\"", "sh"));
        command.addAll(
                List.of(java, "-XX:TieredStopAtLevel=1", "-jar", jar, "site.yml", "-i", inventory, "-e", "out=" + out));
        if (Files.exists(folder.resolve("args")))
            command.addAll(
                    ShellWords.split(SourceFiles.read(folder.resolve("args"))).orElseThrow());
        return command;
    }

    private static Map<String, Object> recap(String printed) {
        Map<String, Object> recap = new TreeMap<>();
        RECAP.matcher(printed).results().forEach(line -> {
            Map<String, Object> counts = new TreeMap<>();
            COUNT.matcher(line.group(2))
                    .results()
                    .forEach(count -> counts.put(count.group(1), Long.valueOf(count.group(2))));
            recap.put(line.group(1), counts);
        });
        return recap;
    }

    private static Map<String, Object> files(Path out) throws IOException {
        Map<String, Object> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(out)) {
            for (Path path : paths.skip(1).toList())
                files.put(out.relativize(path).toString(), describe(path, out.toString()));
        }
        return files;
    }

    private static Map<String, String> describe(Path path, String out) throws IOException {
        if (Files.isSymbolicLink(path))
            return Map.of(
                    "type",
                    "link",
                    "target",
                    Files.readSymbolicLink(path).toString().replace(out, "OUT"));
        String mode = "%04o".formatted((int) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777);
        if (Files.isDirectory(path)) return Map.of("type", "dir", "mode", mode);
        return Map.of(
                "type", "file", "mode", mode, "content", Files.readString(path).replace(out, "OUT"));
    }
}
