package hpcplay.template.lookup;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.LosslessText;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.OutputStream;

/** Lookups of the environment and of commands on the machine that runs hpcplay. They run in a dry run too. */
final class ProcessLookups {
    private ProcessLookups() {}

    static void addTo(Library lookups) {
        lookups.add(
                "env",
                "default",
                call -> call.items().stream()
                        .map(name -> variable(call.text(name), call))
                        .toList());
        lookups.add(
                "pipe",
                call -> call.items().stream()
                        .map(command -> output(call.str(command), call).stripTrailing())
                        .toList());
        lookups.add(
                "lines",
                call -> call.items().stream()
                        .flatMap(command -> output(call.str(command), call).lines())
                        .toList());
    }

    private static Value variable(String name, Call call) {
        String value = System.getenv(name);
        return value == null ? call.given("default").orElse(Value.of("")) : Value.of(value);
    }

    private static String output(String command, Call call) {
        // The command is read from standard input, so that a secret in it is in no argument list of the shell.
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", "eval \"$(cat)\"")
                .redirectError(call.sawSecret() ? ProcessBuilder.Redirect.DISCARD : ProcessBuilder.Redirect.INHERIT);
        call.environment().searchPath().playbookFolder().ifPresent(folder -> builder.directory(folder.toFile()));
        try {
            return run(builder.start(), command);
        } catch (IOException e) {
            throw new Problem("cannot run the command: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem("the command was interrupted");
        }
    }

    private static String run(Process process, String command) throws IOException, InterruptedException {
        try {
            try (OutputStream input = process.getOutputStream()) {
                input.write(LosslessText.encode(command));
            }
            byte[] output = process.getInputStream().readNBytes(Limits.MAX_CHARACTERS + 1);
            Limits.characters(output.length);
            int status = process.waitFor();
            if (status != 0) throw new Problem("'" + command + "' exited with status " + status);
            return LosslessText.decode(output);
        } finally {
            process.destroy();
        }
    }
}
