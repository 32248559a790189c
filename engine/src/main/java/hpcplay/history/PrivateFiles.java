package hpcplay.history;

import hpcplay.source.SourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/** Files and folders that only their owner can use. Failures are {@link UncheckedIOException}s. */
public final class PrivateFiles {
    private static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    private static final FileAttribute<?> PRIVATE_FILE =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private PrivateFiles() {}

    public static Path folder(Path folder) {
        try {
            return Files.createDirectories(folder, OWNER_ONLY);
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** Makes the folder, unless it exists. */
    static boolean claim(Path folder) {
        try {
            Files.createDirectory(folder, OWNER_ONLY);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    static void write(Path file, byte[] bytes) {
        write(file, bytes, "rw-------");
    }

    /** Writes a file that nothing names until it is complete, and so needs no temporary name. */
    static void create(Path file, byte[] bytes) {
        try (SeekableByteChannel channel = Files.newByteChannel(
                file, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), PRIVATE_FILE)) {
            Channels.newOutputStream(channel).write(bytes);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** Writes the file whole or not at all. Whatever its mode, its folder is private if this makes it. */
    public static void write(Path file, byte[] bytes, String mode) {
        try {
            Path temporary = Files.createTempFile(folder(SourceFiles.folderOf(file)), ".", ".part");
            Files.write(temporary, bytes);
            Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString(mode));
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    public static void remove(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    static UncheckedIOException failure(Path path, IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof FileAlreadyExistsException) reason = "it is a file, and a folder is needed";
        if (cause instanceof AccessDeniedException) reason = "permission denied";
        return new UncheckedIOException("cannot write " + path + ": " + reason, cause);
    }
}
