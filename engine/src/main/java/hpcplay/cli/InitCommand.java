package hpcplay.cli;

import hpcplay.report.Colour;
import hpcplay.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Starts a folder for one cluster. */
@Command(
        name = "init",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Writes an inventory, variables and playbooks for a new cluster.",
        footer =
                "%nHOSTS are names and ranges with commas between, as in 'login1,node[01-34]'. Where a name does not resolve, add its address: 'node[01-03]=10.0.0.[11-13]'.")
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

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder to write to, which is made if it is missing (this one).")
    private Path folder = Path.of("");

    @Mixin
    private NewInventory inventory = new NewInventory();

    InitCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        Optional<String> hosts = inventory.text();
        for (Starter file : FILES) {
            if (Files.exists(folder.resolve(file.name()))) {
                throw new UsageException(
                        folder.resolve(file.name()) + " exists, so nothing was written; name a new folder");
            }
        }
        for (Starter file : FILES) {
            Optional<String> own = hosts.filter(text -> file.name().equals("hosts"));
            write(folder.resolve(file.name()), own.orElseGet(() -> SourceFiles.read(Bundle.resolve(file.bundled()))));
        }
        String place = folder.toAbsolutePath().normalize().equals(Path.of("").toAbsolutePath()) ? "" : ", in " + folder;
        surroundings
                .out()
                .line(
                        Colour.PLAIN,
                        (hosts.isPresent() ? "\nNext" : "\nName your machines in " + folder.resolve("hosts") + ". Then")
                                + place + ":\n"
                                + "  hpcplay site.yml -i hosts --dry-run    shows what would change\n"
                                + "  hpcplay site.yml -i hosts              builds the cluster");
        return ExitCode.OK;
    }

    private void write(Path target, String text) {
        try {
            Files.createDirectories(SourceFiles.folderOf(target));
            Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new UsageException(
                    "cannot write " + target + " (" + e.getMessage() + "); name a folder that you can write to");
        }
        surroundings.out().line(Colour.GREEN, "wrote " + target);
    }
}
