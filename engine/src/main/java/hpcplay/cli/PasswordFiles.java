package hpcplay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hpcplay.source.InputException;
import hpcplay.source.Programs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Gets a vault password from a file, or from the program that the file is. A password is bytes, not text. */
final class PasswordFiles {
    private static final int MAX_BYTES = 1 << 20;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final String BLANKS = " \t\r\n\f\013";
    private static final String LINE_ENDS = "\r\n";

    private PasswordFiles() {}

    /** The file may itself be encrypted, with one of the passwords before it. */
    static byte[] read(Path file, Optional<String> id, Vault earlier) {
        byte[] password = Programs.isProgram(file) ? printed(file, id) : stored(file, earlier);
        if (password.length == 0) throw new InputException(SourceFiles.origin(file), "this gives an empty password");
        return password;
    }

    private static byte[] printed(Path program, Optional<String> id) {
        boolean client = String.valueOf(program.getFileName()).matches(".*-client(\\.[^.]*)?");
        List<String> arguments = client && id.isPresent() ? List.of("--vault-id", id.get()) : List.of();
        return trimmed(Programs.output(program, arguments), LINE_ENDS);
    }

    private static byte[] stored(Path file, Vault earlier) {
        byte[] bytes = SourceFiles.bytes(file, MAX_BYTES);
        if (Vault.isEncrypted(bytes))
            return trimmed(earlier.open(bytes, SourceFiles.origin(file)).bytes(), LINE_ENDS);
        SourceFiles.refuseUtf16(bytes, file);
        String start = new String(bytes, 0, Math.min(bytes.length, 3), ISO_8859_1);
        // Either would quietly become the password of whatever is encrypted next.
        if (start.equals(BYTE_ORDER_MARK)) {
            throw new InputException(
                    SourceFiles.origin(file), "this starts with a byte-order mark; save it as UTF-8 without one");
        }
        if (start.equals("#!/")) {
            throw new InputException(
                    SourceFiles.origin(file), "this looks like a script, but is not executable; 'chmod +x' it");
        }
        return trimmed(bytes, BLANKS);
    }

    private static byte[] trimmed(byte[] bytes, String unwanted) {
        int start = 0;
        int end = bytes.length;
        while (start < end && unwanted.indexOf(bytes[start]) >= 0) start++;
        while (end > start && unwanted.indexOf(bytes[end - 1]) >= 0) end--;
        return Arrays.copyOfRange(bytes, start, end);
    }
}
