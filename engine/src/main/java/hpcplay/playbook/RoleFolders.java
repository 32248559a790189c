package hpcplay.playbook;

import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where roles outside collections are looked for.
 *
 * @param named by the user, and searched after the playbook's own {@code roles}
 * @param bundled searched next
 * @param usual Ansible's default folders. They come last, so that what lies there never replaces a bundled role.
 */
public record RoleFolders(List<Path> named, Path bundled, List<Path> usual) {
    /** The asker is the folder of the role that needs this one. */
    Optional<Path> find(String name, Path playbookFolder, Optional<Path> asker) {
        List<Path> folders = near(playbookFolder, asker);
        folders.add(playbookFolder);
        return first(folders, name).or(() -> first(usual, name));
    }

    /** A role of the user's that Ansible would take in place of the bundled one that was found. */
    Optional<Path> hiddenBy(Path found, String name) {
        return found.startsWith(bundled) ? first(usual, name) : Optional.empty();
    }

    /** Whether this is among hpcplay's own roles or playbooks. */
    public boolean isBundled(Path folder) {
        return folder.startsWith(SourceFiles.folderOf(bundled));
    }

    List<String> names(Path playbookFolder, Optional<Path> asker) {
        return Stream.concat(near(playbookFolder, asker).stream(), usual.stream())
                .filter(folder -> Files.isDirectory(folder) && Files.isReadable(folder))
                .flatMap(folder -> SourceFiles.list(folder).stream())
                .map(role -> String.valueOf(role.getFileName()))
                .toList();
    }

    private List<Path> near(Path playbookFolder, Optional<Path> asker) {
        List<Path> folders = new ArrayList<>(List.of(playbookFolder.resolve("roles")));
        folders.addAll(named);
        folders.add(bundled);
        asker.map(SourceFiles::folderOf).ifPresent(folders::add);
        return folders;
    }

    private static Optional<Path> first(List<Path> folders, String name) {
        return folders.stream()
                .map(folder -> folder.resolve(name).normalize())
                .filter(Files::isDirectory)
                .findFirst();
    }
}
