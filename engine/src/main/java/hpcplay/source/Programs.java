package hpcplay.source;

import hpcplay.value.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a user's program that prints input for us: an inventory script, or one that knows a password. */
public final class Programs {
    private static final int MAX_OUTPUT_BYTES = 64 << 20;

    private Programs() {}

    /** The mode alone does not tell: on some file systems every file is executable. */
    public static boolean isProgram(Path file) {
        if (!Files.isRegularFile(file) || !Files.isExecutable(file)) return false;
        try (InputStream input = Files.newInputStream(file)) {
            String start = new String(input.readNBytes(4), StandardCharsets.ISO_8859_1);
            return start.startsWith("#!") || start.equals("\177ELF");
        } catch (IOException executableOnly) {
            return true;
        }
    }

    /** What it prints. It keeps the standard input and error, on which it may ask and explain. */
    public static byte[] output(Path program, List<String> arguments) {
        Origin origin = SourceFiles.origin(program);
        List<String> command = new ArrayList<>(List.of(program.toAbsolutePath().toString()));
        command.addAll(arguments);
        Process process = start(command, origin);
        try (InputStream printed = process.getInputStream()) {
            byte[] output = printed.readNBytes(MAX_OUTPUT_BYTES + 1);
            if (output.length > MAX_OUTPUT_BYTES) {
                throw new InputException(origin, "this program prints over " + (MAX_OUTPUT_BYTES >> 20) + " MiB");
            }
            int status = process.onExit().join().exitValue();
            if (status == 0) return output;
            String given = arguments.isEmpty() ? "" : " on '" + String.join(" ", arguments) + "'";
            throw new InputException(origin, "this program failed" + given + " with exit status " + status);
        } catch (IOException e) {
            throw new InputException(origin, "cannot read what this program prints: " + e.getMessage());
        } finally {
            process.destroyForcibly();
        }
    }

    private static Process start(List<String> command, Origin origin) {
        try {
            return new ProcessBuilder(command)
                    .redirectInput(Redirect.INHERIT)
                    .redirectError(Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new InputException(
                    origin,
                    "cannot start this program; its '#!' line must name an installed interpreter, and not end in CRLF");
        }
    }
}
