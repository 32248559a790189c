package hpcplay.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.value.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the user's files, and those bundled in the jar. */
public final class SourceFiles {
    public static final int MAX_BYTES = 16 << 20;

    private static final int MAX_FOLDER_DEPTH = 20;

    private static final Pattern UTF_16 =
            Pattern.compile("(\\xff\\xfe)?([^\\x00]\\x00){2,3}|(\\xfe\\xff)?(\\x00[^\\x00]){2,3}");

    private SourceFiles() {}

    /** The file's UTF-8 text, less a byte-order mark. */
    public static String read(Path file) {
        return text(bytes(file, MAX_BYTES), file);
    }

    /** The bytes of a file or a pipe, unless there are more than so many. */
    public static byte[] bytes(Path file, int most) {
        try (InputStream input = Files.newInputStream(file)) {
            if (Files.size(file) > most) throw tooLarge(file, most);
            byte[] bytes = input.readNBytes(most + 1);
            if (bytes.length > most) throw tooLarge(file, most);
            return bytes;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static String text(byte[] bytes, Path file) {
        if (bytes.length > MAX_BYTES) throw tooLarge(file, MAX_BYTES);
        refuseUtf16(bytes, file);
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            return withoutByteOrderMark(UTF_8.newDecoder().decode(input).toString());
        } catch (CharacterCodingException e) {
            int line = 1
                    + (int) IntStream.range(0, input.position())
                            .filter(at -> bytes[at] == '\n')
                            .count();
            throw new InputException(
                    new Origin(origin(file).file(), line, 1),
                    "this line is not UTF-8 text; open the file in its encoding, and save it as UTF-8");
        }
    }

    /** Without its byte-order mark, such a file would pass for UTF-8 with a NUL after each letter. */
    public static void refuseUtf16(byte[] bytes, Path file) {
        String start = new String(bytes, 0, Math.min(bytes.length, 6), ISO_8859_1);
        if (UTF_16.matcher(start).matches())
            throw new InputException(origin(file), "the file is UTF-16 text; save it as UTF-8");
    }

    static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** A folder's entries, sorted by name. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    /** Ends a walk that has gone too far below the folder where it started. */
    public static void refuseDepth(Path folder, int depth) {
        if (depth > MAX_FOLDER_DEPTH) {
            throw new InputException(origin(folder), "folders are nested too deeply here; does a link lead back up?");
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

    private static InputException tooLarge(Path file, int most) {
        return new InputException(origin(file), "the file is over " + (most >> 20) + " MiB; split it");
    }

    private static InputException unreadable(Path file, IOException cause) {
        String problem = "cannot read it: " + cause.getMessage();
        if (cause instanceof NoSuchFileException) problem = "no such file";
        if (cause instanceof AccessDeniedException) problem = "permission denied";

        return new InputException(origin(file), problem);
    }
}
