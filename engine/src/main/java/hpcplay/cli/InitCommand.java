package hpcplay.cli;

import hpcplay.report.Colour;
import hpcplay.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Starts a folder for one cluster. */
@Command(name = "init", description = "Writes an inventory, variables and playbooks for a new cluster.")
final class InitCommand implements Callable<Integer> {
    private record Starter(String name, String bundled) {}

    private static final List<Starter> FILES = Stream.concat(
                    Stream.of("hosts", "group_vars/all.yml")
                            .map(name -> new Starter(name, "inventory/example/" + name)),
                    Stream.of(
                                    "site",
                                    "remove-node",
                                    "reboot",
                                    "upgrade",
                                    "backup",
                                    "restore",
                                    "rotate-munge-key",
                                    "doctor",
                                    "move-to-shares",
                                    "determined-check")
                            .map(name -> new Starter(name + ".yml", "playbooks/" + name + ".yml")))
            .toList();

    private final Surroundings surroundings;

    @Parameters(paramLabel = "DIR", description = "The folder to write to. It is made if it is missing.")
    private Path folder = Path.of(".");

    InitCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        for (Starter file : FILES) {
            if (Files.exists(folder.resolve(file.name()))) {
                throw new UsageException(
                        folder.resolve(file.name()) + " exists, so nothing was written; name a new folder");
            }
        }
        FILES.forEach(this::write);
        surroundings
                .out()
                .line(
                        Colour.PLAIN,
                        "\nName your machines in " + folder.resolve("hosts") + ". Then, in that folder:\n"
                                + "  hpcplay site.yml -i hosts --dry-run    shows what would change\n"
                                + "  hpcplay site.yml -i hosts              builds the cluster");
        return ExitCode.OK;
    }

    private void write(Starter file) {
        Path target = folder.resolve(file.name());
        try {
            Files.createDirectories(SourceFiles.folderOf(target));
            Files.write(target, Files.readAllBytes(Bundle.resolve(file.bundled())), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new UsageException(
                    "cannot write " + target + " (" + e.getMessage() + "); name a folder that you can write to");
        }
        surroundings.out().line(Colour.GREEN, "wrote " + target);
    }
}
