package hpcplay.cli;

import hpcplay.history.PrivateFiles;
import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The user's editor, on decrypted text. The text lies in a private folder, in memory where the system has such a place,
 * and the folder goes afterwards with the editor's own backups.
 */
record Editor(Configuration configuration, Surroundings surroundings) {
    /** The editor sees the file's own name, by which it chooses its syntax. */
    byte[] edit(Path file, byte[] text) {
        try {
            Path folder = Files.createTempDirectory(scratch(), "hpcplay-vault");
            Thread onSignal = new Thread(() -> remove(folder));
            Runtime.getRuntime().addShutdownHook(onSignal);
            try {
                Path copy = folder.resolve(String.valueOf(file.getFileName()));
                PrivateFiles.write(copy, text, "rw-------");
                run(copy);
                return SourceFiles.bytes(copy, Vault.MAX_PLAIN_BYTES);
            } finally {
                remove(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot edit " + file + ": " + e.getMessage(), e);
        }
    }

    private void run(Path file) throws IOException {
        String editor = configuration.text(Setting.EDITOR).orElse("vi");
        int status = new ProcessBuilder("sh", "-c", editor + " \"$1\"", "sh", file.toString())
                .inheritIO()
                .start()
                .onExit()
                .join()
                .exitValue();
        if (status != 0) {
            throw new UsageException("the editor '" + editor + "' ended with status " + status
                    + ", so nothing was changed; EDITOR names another");
        }
    }

    private Path scratch() {
        return Stream.concat(surroundings.variable("XDG_RUNTIME_DIR").stream(), Stream.of("/dev/shm"))
                .map(Path::of)
                .filter(folder -> Files.isDirectory(folder) && Files.isWritable(folder))
                .findFirst()
                .orElse(Path.of(System.getProperty("java.io.tmpdir")));
    }

    private static synchronized void remove(Path folder) {
        if (Files.exists(folder)) PrivateFiles.remove(folder);
    }
}
