package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.SourceFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's folder, and hpcplay run on it inside the test's own process. Its hosts are local. */
public final class Project {
    public record Ran(int status, String out, String err) {
        public Ran exited(int expected) {
            assertThat(status).as("exit status of:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        /** A host's recap counts that are not zero, such as "ok=2 changed=1". */
        public String recap(String host) {
            Matcher line = Pattern.compile("(?m)^" + Pattern.quote(host) + " +: (ok=.*)$")
                    .matcher(out);
            assertThat(line.find()).as("recap of %s in:%n%s", host, out).isTrue();
            return line.group(1).replaceAll("\\w+=0\\b", "").strip().replaceAll(" +", " ");
        }

        public String all() {
            return out + err;
        }
    }

    private final Path folder;

    public Project(Path folder) {
        this.folder = folder;
        write("hosts", "[nodes]\nn[1:3]\n[all:vars]\nansible_connection=local\n");
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Project write(String name, String text) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.writeString(path(name), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String name) {
        return SourceFiles.read(path(name));
    }

    /** Runs these tasks on n1, without facts. The first of them is on line 4 of site.yml, at column 5. */
    public Ran tasks(String tasks, String... options) {
        return play("- hosts: n1\n  gather_facts: false\n  tasks:\n" + tasks.indent(2), options);
    }

    /** Runs the playbook, in which {@code out} is this folder. */
    public Ran play(String playbook, String... options) {
        write("site.yml", playbook);
        List<String> words = new ArrayList<>(
                List.of(path("site.yml").toString(), "-i", path("hosts").toString(), "-e", "out=" + folder));
        words.addAll(List.of(options));
        return hpcplay(words.toArray(String[]::new));
    }

    /** Runs a command that reads this folder's records. */
    public Ran records(String command, String... arguments) {
        List<String> words = new ArrayList<>(List.of(command, "--state", folder.toString()));
        words.addAll(List.of(arguments));
        return hpcplay(words.toArray(String[]::new));
    }

    /** Runs a program in this folder. */
    public Ran program(String... command) {
        try {
            Path errors = Files.createTempFile("hpcplay-test", ".log");
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            Ran ran = new Ran(process.onExit().join().exitValue(), out, Files.readString(errors));
            Files.delete(errors);
            return ran;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each path below a folder, with its kind, mode, owner, link target and checksum. */
    public String tree(String name) {
        return program(
                        "sh",
                        "-c",
                        "cd \"$0\" && { find . -printf '%p %y %m %u:%g %l\\n'; find . -type f -exec sha1sum {} +; } | sort",
                        name)
                .exited(0)
                .out();
    }

    public static Ran hpcplay(String... arguments) {
        return hpcplay(Map.of(), arguments);
    }

    public static Ran hpcplay(Map<String, String> environment, String... arguments) {
        return hpcplay(environment, "", List.of(), arguments);
    }

    /** With these environment variables, this standard input, and these answers to questions for secrets. */
    static Ran hpcplay(Map<String, String> environment, String input, List<String> answers, String... arguments) {
        Deque<String> unused = new ArrayDeque<>(answers);
        // The settings of whoever runs the tests stay out of them.
        Map<String, String> variables = new HashMap<>(Map.of("ANSIBLE_CONFIG", "/dev/null"));
        variables.putAll(environment);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Surroundings surroundings = new Surroundings(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                variables,
                null,
                question -> Optional.ofNullable(unused.poll()));
        int status = Main.run(List.of(arguments), surroundings);
        return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
