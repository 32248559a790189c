package hpcplay.cli;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** The playbooks, roles and example inventory that come with hpcplay. */
final class Bundle {
    private static final Path ROOT = open();

    private Bundle() {}

    static Path resolve(String name) {
        return ROOT.resolve(name);
    }

    /** The jar stays open for the life of the process. In unit tests there is a folder of classes instead. */
    private static Path open() {
        try {
            Path code = Path.of(Bundle.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return (Files.isDirectory(code)
                            ? code
                            : FileSystems.newFileSystem(code).getPath("/"))
                    .resolve("bundled");
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot open hpcplay's own jar", e);
        }
    }
}
