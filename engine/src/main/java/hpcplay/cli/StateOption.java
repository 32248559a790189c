package hpcplay.cli;

import hpcplay.history.History;
import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the commands that read records look for them. */
final class StateOption {
    @Option(
            names = "--state",
            paramLabel = "PATH",
            description =
                    "The playbook, its folder, or the folder of records. By default HPCPLAY_STATE, else ./.hpcplay.")
    private @Nullable Path path;

    History history(Surroundings surroundings) {
        if (path == null) return surroundings.stateFolder().map(History::new).orElseGet(() -> inOrBeside(Path.of("")));
        return inOrBeside(Files.isRegularFile(path) ? SourceFiles.folderOf(path) : path);
    }

    /** A checkout keeps its playbooks, and so their records, one folder down. */
    private static History inOrBeside(Path folder) {
        Path usual = folder.resolve(History.FOLDER_NAME);
        Path found = Stream.of(usual, folder.resolve("playbooks").resolve(History.FOLDER_NAME), folder)
                .filter(candidate -> Files.isDirectory(candidate.resolve("runs")))
                .findFirst()
                .orElse(usual);
        return new History(found.toAbsolutePath().normalize());
    }
}
