package hpcplay.source;

import hpcplay.value.Origin;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads the user's files, and those bundled in the jar. */
public final class SourceFiles {
    public static final int MAX_BYTES = 16 << 20;

    private SourceFiles() {}

    /** The file's UTF-8 text, less a byte-order mark. */
    public static String read(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new InputException(origin(file), "the file is over " + (MAX_BYTES >> 20) + " MiB; split it");
            }
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** A folder's entries, sorted by name. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    /** The folder that holds a file. */
    public static Path folderOf(Path file) {
        return file.toAbsolutePath().resolveSibling("").normalize();
    }

    /** Names the file for messages: relative to the working directory if it lies below. */
    public static Origin origin(Path file) {
        if (!file.getFileSystem().equals(FileSystems.getDefault())) return Origin.of("hpcplay.jar:" + file);
        Path here = Path.of("").toAbsolutePath();
        return Origin.of((file.startsWith(here) ? here.relativize(file) : file).toString());
    }

    private static InputException unreadable(Path file, IOException cause) {
        String problem = "cannot read it: " + cause.getMessage();
        if (cause instanceof NoSuchFileException) problem = "no such file";
        if (cause instanceof AccessDeniedException) problem = "permission denied";
        if (cause instanceof CharacterCodingException) problem = "the file is not UTF-8 text; save it as UTF-8";
        return new InputException(origin(file), problem);
    }
}
