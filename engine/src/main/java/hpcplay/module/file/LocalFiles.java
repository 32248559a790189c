package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.Mode;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Parameter;
import hpcplay.source.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads sources on the machine that runs hpcplay. They may lie inside the jar. */
final class LocalFiles {
    static final Parameter<Boolean> DECRYPT = Parameter.bool(
                    "decrypt", "Decrypt a source that is encrypted with the vault.")
            .orElse(true);

    private LocalFiles() {}

    static Placement.Source source(Path file, Content content) {
        return new Placement.Source(content, Optional.of(name(file)), mode(file));
    }

    /** The file's content, which is decrypted unless the task says not to. */
    static Content content(Path file, Arguments arguments, Context context) {
        return context.once(List.of(file, arguments.get(DECRYPT)), () -> read(file, arguments, context));
    }

    /** The same, but not shared with other hosts. */
    static Content read(Path file, Arguments arguments, Context context) {
        if (!Files.isRegularFile(file)) throw new HostFailure("the source " + file + " is not a regular file");
        if (!arguments.get(DECRYPT) || !Vault.isEncrypted(file)) return Content.of(file);
        return Content.of(context.documents().vault().decrypt(file)).secretIf(true);
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** All that is up to so many levels below a directory, sorted. Links are followed. */
    static List<Path> below(Path directory, int levels) {
        try (Stream<Path> paths = Files.walk(directory, levels, FileVisitOption.FOLLOW_LINKS)) {
            return paths.skip(1).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(directory, e);
        }
    }

    /** All that is below a directory, sorted, but nothing that is behind a link in it. */
    static List<Path> belowWithLinks(Path directory) {
        return below(directory, 1).stream()
                .flatMap(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                        ? Stream.concat(Stream.of(entry), belowWithLinks(entry).stream())
                        : Stream.of(entry))
                .toList();
    }

    static String linkTarget(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException e) {
            throw unreadable(link, e);
        }
    }

    private static Optional<Mode> mode(Path file) {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) return Optional.empty();
        try {
            return Optional.of(new Mode((int) Files.getAttribute(file, "unix:mode") & Mode.ALL));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static HostFailure unreadable(Path path, Exception cause) {
        return new HostFailure("cannot read " + path + ": " + cause.getMessage());
    }
}
