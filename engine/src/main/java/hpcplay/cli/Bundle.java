package hpcplay.cli;

import hpcplay.source.SourceFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** The playbooks, roles and example inventory that come with hpcplay. */
final class Bundle {
    private static final Path ROOT = open();

    private Bundle() {}

    static Path resolve(String name) {
        return ROOT.resolve(name);
    }

    static String version() {
        return Objects.requireNonNullElse(Bundle.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** Empty if the build was not made from a git checkout. It ends in "-dirty" if that had changes. */
    static Optional<String> commit() {
        Path file = ROOT.resolveSibling("hpcplay/cli/commit");
        return Optional.of(file)
                .filter(Files::exists)
                .map(SourceFiles::read)
                .map(String::strip)
                .filter(id -> !id.isEmpty());
    }

    /** The jar; in unit tests, the folder of classes. */
    static Path code() {
        return Path.of(URI.create(
                Bundle.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** The jar stays open for the life of the process. */
    private static Path open() {
        try {
            return (Files.isDirectory(code())
                            ? code()
                            : FileSystems.newFileSystem(code()).getPath("/"))
                    .resolve("bundled");
        } catch (IOException e) {
            throw new IllegalStateException("cannot open hpcplay's own jar", e);
        }
    }
}
