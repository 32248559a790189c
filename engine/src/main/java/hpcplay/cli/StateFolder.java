package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.source.SourceFiles;
import hpcplay.template.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a playbook's runs are recorded. The two folders differ if it lies where its user cannot write. */
record StateFolder(Path usual, Path inUse) {
    static StateFolder of(Path playbook, Surroundings surroundings) {
        Optional<Path> chosen = surroundings.stateFolder();
        Path usual = chosen.orElse(playbook.toAbsolutePath().normalize().resolveSibling(History.FOLDER_NAME));
        if (chosen.isPresent() || Files.isWritable(Files.exists(usual) ? usual : SourceFiles.folderOf(usual)))
            return new StateFolder(usual, usual);
        Path home = surroundings
                .variable("XDG_STATE_HOME")
                .map(Path::of)
                .orElse(Path.of(SearchPath.home(), ".local/state"));
        return new StateFolder(usual, home.toAbsolutePath().resolve("hpcplay/records"));
    }

    /** What to tell the user if the usual folder is not the one in use. */
    Optional<String> detour() {
        if (usual.equals(inUse)) return Optional.empty();
        return Optional.of("cannot write to " + usual + ", so the run is recorded in " + inUse
                + "; HPCPLAY_STATE chooses a folder");
    }
}
