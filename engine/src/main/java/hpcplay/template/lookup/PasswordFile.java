package hpcplay.template.lookup;

import hpcplay.source.SourceFiles;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.LosslessText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file of the {@code password} lookup, in the form that Ansible reads and writes too. */
record PasswordFile(Path path) {
    private static final Pattern SALTED = Pattern.compile("(?s)(.*) salt=(.*?)(?: ident=(.*))?");

    // A file lock keeps out other processes only, and closing any handle on the file would release it.
    private static final Object THREADS = new Object();

    /** The salt and the ident are empty until a hash is asked for. */
    record Entry(String password, String salt, String ident) {
        String line() {
            return password + (salt.isEmpty() ? "" : " salt=" + salt) + (ident.isEmpty() ? "" : " ident=" + ident)
                    + "\n";
        }
    }

    Optional<Entry> read() {
        synchronized (THREADS) {
            if (!Files.exists(path)) return Optional.empty();
            if (!Files.isRegularFile(path)) throw new Problem(path + " is not a file");
            try (InputStream input = Files.newInputStream(path)) {
                return parse(input);
            } catch (IOException e) {
                throw new Problem("cannot read " + path + "; it must be a file that you may read");
            }
        }
    }

    /** Replaces the entry by what the function makes of it, while no other host or run can. */
    Entry update(Function<Optional<Entry>, Entry> change) {
        synchronized (THREADS) {
            try {
                createFolder();
                try (FileChannel file = FileChannel.open(
                        path,
                        Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
                    file.lock();
                    Entry entry = change.apply(parse(Channels.newInputStream(file)));
                    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
                    // Written over the old line, which it starts with, so that no moment is without the password.
                    byte[] line = LosslessText.encode(entry.line());
                    Channels.newOutputStream(file.position(0)).write(line);
                    file.truncate(line.length).force(true);
                    return entry;
                }
            } catch (IOException e) {
                throw new Problem("cannot write " + path + "; keep the password in a folder that you may write to");
            }
        }
    }

    private void createFolder() throws IOException {
        Path folder = SourceFiles.folderOf(path);
        if (Files.isDirectory(folder)) return;
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** A file of no bytes has no entry: another run may have just made it. */
    private static Optional<Entry> parse(InputStream input) throws IOException {
        byte[] bytes = input.readNBytes(Limits.MAX_CHARACTERS + 1);
        if (Limits.characters(bytes.length) == 0) return Optional.empty();
        String line = LosslessText.decode(bytes).replaceFirst("^\\uFEFF", "").stripTrailing();
        Matcher salted = SALTED.matcher(line);
        return Optional.of(
                salted.matches()
                        ? new Entry(salted.group(1), salted.group(2), Objects.requireNonNullElse(salted.group(3), ""))
                        : new Entry(line, "", ""));
    }
}
