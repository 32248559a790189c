package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.cli.help.Completion;
import hpcplay.cli.help.ManPages;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the man pages and the shells' completions from the commands' own declarations. The build runs it. */
public final class HelpFiles {
    private HelpFiles() {}

    /** Takes the folder to write to, and the version. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Surroundings nowhere = new Surroundings(
                InputStream.nullInputStream(), System.out, System.err, Map.of(), null, question -> Optional.empty());
        CommandSpec root = Main.commandLine(name -> true, nowhere).getCommandSpec();
        Completion completion = new Completion(root, PlayCommand.NAME);
        Files.writeString(folder.resolve("hpcplay.bash"), completion.bash());
        Files.writeString(folder.resolve("hpcplay.zsh"), completion.zsh());
        for (Map.Entry<String, String> page :
                new ManPages(root, arguments[1]).byName().entrySet()) {
            try (OutputStream file =
                    new GZIPOutputStream(Files.newOutputStream(folder.resolve(page.getKey() + ".1.gz")))) {
                file.write(page.getValue().getBytes(UTF_8));
            }
        }
    }
}
