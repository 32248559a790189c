package hpcplay.cli;

import hpcplay.playbook.InstalledCollections;
import hpcplay.playbook.RoleFolders;
import hpcplay.source.SourceFiles;
import hpcplay.source.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where roles and collections are installed: in the folders that the user names, or else in Ansible's usual ones. */
record Installations(Configuration configuration, Surroundings surroundings) {
    RoleFolders roles() {
        List<Path> named = configuration.paths(Setting.ROLES_PATH);
        return new RoleFolders(
                named,
                Bundle.resolve("roles"),
                named.isEmpty() ? folders("~/.ansible/roles:/usr/share/ansible/roles:/etc/ansible/roles") : List.of());
    }

    /** Those beside the playbooks come first. */
    InstalledCollections collections(List<Path> playbooks) {
        List<Path> folders = new ArrayList<>();
        playbooks.stream()
                .filter(Files::isRegularFile)
                .forEach(file -> folders.add(SourceFiles.folderOf(file).resolve("collections")));
        folders.addAll(folders(configuration
                .text(Setting.COLLECTIONS_PATH)
                .orElse("~/.ansible/collections:/usr/share/ansible/collections")));
        return new InstalledCollections(folders);
    }

    /** The file that a word of the command line means, which may be {@code namespace.collection.playbook}. */
    Path existingPlaybook(Path word) {
        if (Files.isRegularFile(word)) return word;
        return collections(List.of())
                .playbook(word.toString())
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new UsageException("there is no playbook '" + word + "'" + hint(word)));
    }

    private static String hint(Path word) {
        if (word.endsWith("site.yml")) return "; 'hpcplay init DIR' writes one";
        if (Main.commandNames().contains(word.toString())) return "; for the command, write it before the options";
        return Spelling.suggestion(word.toString(), Main.commandNames());
    }

    private List<Path> folders(String path) {
        return Stream.of(path.split(":"))
                .map(folder -> surroundings.path(folder, Path.of("")))
                .toList();
    }
}
