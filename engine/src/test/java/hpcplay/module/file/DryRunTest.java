package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.host.system.User;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Result;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class DryRunTest extends FileModuleFixture {
    private static final int TASKS = 60;
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<String> MODES = List.of("'0700'", "'0755'", "'2750'", "g+w", "o=", "a+rX");

    private record Task(String module, String arguments) {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void predictsWhatTheRealRunDoes(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < TASKS / 2; i++) outcome(live(), task(random));
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < TASKS; i++) tasks.add(task(random));

        String before = snapshot();
        Machine dry = new Prediction().over(live());
        List<String> predicted = tasks.stream().map(task -> outcome(dry, task)).toList();
        assertThat(snapshot()).isEqualTo(before);

        for (int i = 0; i < TASKS; i++) {
            assertThat(predicted.get(i)).as("task %d, %s", i, tasks.get(i)).isEqualTo(outcome(live(), tasks.get(i)));
        }
    }

    @Test
    void aPredictedAccountCanOwnFiles() {
        Machine dry = new Prediction().over(live());
        User user = new User("hpcplay-new", Optional.empty(), Optional.empty(), "", root() + "/home", "/bin/sh");
        dry.apply(Command.of(Command.Kind.BOUNDED, Shell.of("true"))
                .causing(new UserEntry(user.name()), Optional.of(user)));
        String arguments = "path: ~hpcplay-new/.ssh, state: directory, owner: hpcplay-new";
        Result result = run(dry, "file", arguments).result();
        assertThat(field(result, "path")).isEqualTo("ROOT/home/.ssh");
        assertThat(result.get("uid")).contains(Value.UNKNOWN);
        assertThat(run(dry, "file", arguments).changes()).isEmpty();
    }

    /** All that a playbook could see of the task, except what only a real file system decides. */
    private String outcome(Machine machine, Task task) {
        try {
            Result result = run(machine, task.module(), task.arguments()).result();
            return PythonText.repr(Values.reveal(result.value()))
                    .replaceAll("'(size|inode|dev|nlink|[amc]time)': [^,}]*", "")
                    .replaceAll("'(blocks|block_size|mimetype|charset|version|attr_flags)': [^,}]*", "")
                    .replaceAll("'attributes': \\[.*?]", "")
                    .replace("'hard'", "'file'");
        } catch (HostFailure failure) {
            return "failed: " + failure.getMessage();
        }
    }

    private static Task task(Random random) {
        String path = path(random);
        String mode = random.nextBoolean() ? "" : ", mode: " + pick(random, MODES);
        String word = pick(random, NAMES);
        return switch (random.nextInt(15)) {
            case 0, 1 -> new Task("file", "state: directory, path: " + path + mode);
            case 2 -> new Task("file", "state: absent, path: " + path);
            case 3 -> new Task("file", "state: link, force: true, path: " + path + ", src: " + path(random));
            case 4 -> new Task("file", "state: link, path: " + path + ", src: " + word);
            case 5 -> new Task("file", "state: hard, path: " + path + ", src: " + path(random));
            case 6 -> new Task("file", "recurse: true, follow: false, path: " + path + mode);
            case 7 -> new Task("file", "path: " + path + mode);
            case 8 -> new Task("copy", "content: " + word + ", dest: " + path + mode);
            case 9 -> new Task("copy", "remote_src: true, src: " + path(random) + ", dest: " + path + mode);
            case 10 -> new Task("lineinfile", "create: true, line: " + word + ", path: " + path + mode);
            case 11 -> new Task("blockinfile", "block: " + word + ", path: " + path);
            case 12 -> new Task("slurp", "src: " + path);
            case 13 -> new Task("stat", "follow: true, checksum_algorithm: sha256, path: " + path);
            default -> new Task("stat", "path: " + path);
        };
    }

    private static String path(Random random) {
        StringBuilder path = new StringBuilder("ROOT");
        for (int depth = 1 + random.nextInt(5) / 2; depth > 0; depth--)
            path.append('/').append(pick(random, NAMES));
        return path.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
