package hpcplay.template;

import hpcplay.source.Vault;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The folders in which a task's files are looked for, nearest first. They may lie inside the jar. The reader is told of each file that is found, and the secret reader of each that holds a password. The vault opens those that are encrypted. */
public record SearchPath(List<Path> folders, Consumer<Path> reader, Consumer<Path> secretReader, Vault vault) {
    public SearchPath(List<Path> folders) {
        this(folders, file -> {}, file -> {}, Vault.WITHOUT_PASSWORDS);
    }

    /** The first that exists of {@code folder/subfolder/name} and {@code folder/name}, for each folder in turn. */
    public Optional<Path> find(String subfolder, String name) {
        Optional<Path> found =
                candidates(subfolder, name).stream().filter(Files::exists).findFirst();
        found.ifPresent(reader);
        return found;
    }

    /** The places that {@link #find} tries, in order. */
    public List<Path> candidates(String subfolder, String name) {
        if (name.indexOf('\0') >= 0) return List.of();
        if (name.equals("~") || name.startsWith("~/")) return List.of(Path.of(home() + name.substring(1)));
        if (name.startsWith("/")) {
            // A lookup gives a bundled file's path as text, which no longer says that it is inside the jar.
            return Stream.concat(Stream.of(Path.of(name)), folders.stream().map(folder -> folder.resolve(name)))
                    .distinct()
                    .toList();
        }
        return folders.stream()
                .flatMap(folder -> Stream.of(folder.resolve(subfolder), folder))
                .map(folder -> folder.resolve(name).normalize())
                .distinct()
                .toList();
    }

    /** The last folder, unless the playbook is inside the jar. */
    public Optional<Path> playbookFolder() {
        return folders.stream()
                .reduce((nearer, farther) -> farther)
                .filter(folder -> folder.getFileSystem().equals(FileSystems.getDefault()));
    }

    /** The home folder of the user who runs hpcplay. */
    public static String home() {
        return System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    }
}
