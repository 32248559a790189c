package hpcplay.playbook;

import hpcplay.source.Documents;
import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the roles and playbooks of installed collections. Their modules and plugins are Python, and are not used.
 *
 * @param folders each is, or holds, an {@code ansible_collections}; the first that has a collection hides the others
 */
public record InstalledCollections(List<Path> folders) {
    private static final String ROOT = "ansible_collections";
    private static final Pattern FULL_NAME = Pattern.compile("(\\w+\\.\\w+)\\.([\\w-]+(?:\\.[\\w-]+)*)");

    /** A role of a collection, with the name that it has there. */
    record Member(String collection, String name, Path folder) {}

    /** Finds a role by its full name, or else in the first of the collections that has it. */
    Optional<Member> role(String name, List<String> searched) {
        Matcher full = FULL_NAME.matcher(name);
        if (full.matches()) return member(full.group(1), full.group(2));
        if (!name.matches("[\\w-]+")) return Optional.empty();
        return searched.stream()
                .flatMap(collection -> member(collection, name).stream())
                .findFirst();
    }

    /** Finds {@code namespace.collection.playbook}. */
    public Optional<Path> playbook(String name) {
        Matcher full = FULL_NAME.matcher(name.replaceFirst("\\.ya?ml$", ""));
        if (!full.matches()) return Optional.empty();
        return folder(full.group(1)).stream()
                .flatMap(folder ->
                        Documents.spellings(
                                folder.resolve("playbooks"), full.group(2).replace('.', '/'))
                                .stream())
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Says why a full name finds nothing; empty if this is no full name. */
    Optional<String> absence(String name) {
        Matcher full = FULL_NAME.matcher(name);
        if (!full.matches()) return Optional.empty();
        return Optional.of(folder(full.group(1))
                .map(folder -> "the collection in " + SourceFiles.origin(folder) + " does not have it")
                .orElse("install " + full.group(1)
                        + " in 'collections' beside the playbook, or name its folder in ANSIBLE_COLLECTIONS_PATH"));
    }

    /** The installed collection that a playbook belongs to. */
    Optional<String> around(Path playbook) {
        for (int i = playbook.getNameCount() - 4; i >= 0; i--) {
            if (!playbook.getName(i).toString().equals(ROOT)) continue;
            return Optional.of(playbook.getName(i + 1) + "." + playbook.getName(i + 2));
        }
        return Optional.empty();
    }

    Optional<Path> folder(String collection) {
        if (!collection.matches("\\w+\\.\\w+")) return Optional.empty();
        return folders.stream()
                .map(folder -> folder.endsWith(ROOT) ? folder : folder.resolve(ROOT))
                .map(root -> root.resolve(collection.replace('.', '/')))
                .filter(Files::isDirectory)
                .findFirst();
    }

    private Optional<Member> member(String collection, String name) {
        return folder(collection)
                .map(folder -> folder.resolve("roles").resolve(name.replace('.', '/')))
                .filter(Files::isDirectory)
                .map(folder -> new Member(collection, name, folder));
    }
}
