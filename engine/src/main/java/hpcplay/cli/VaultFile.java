package hpcplay.cli;

import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import hpcplay.value.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** A file that {@code hpcplay vault} reads or writes. The name {@code -} stands for the standard streams. */
record VaultFile(String name, Surroundings surroundings) {
    static final String STREAM = "-";

    boolean isStream() {
        return name.equals(STREAM);
    }

    Origin origin() {
        return Origin.of(isStream() ? "the standard input" : name);
    }

    byte[] plain() {
        byte[] bytes = read(Vault.MAX_PLAIN_BYTES);
        if (Vault.isEncrypted(bytes)) {
            throw new UsageException(origin() + " is already encrypted; 'hpcplay vault rekey' changes its password");
        }
        return bytes;
    }

    byte[] encrypted() {
        byte[] bytes = read(Vault.MAX_ENCRYPTED_BYTES);
        if (!Vault.isEncrypted(bytes)) throw new UsageException(origin() + " is not encrypted as a whole");
        return bytes;
    }

    /** Found out before any file is changed, and before the user spends time in an editor. */
    void requireWritable() {
        if (isStream() || isDevice()) return;
        if (Files.isDirectory(Path.of(name))) throw new UsageException(name + " is a folder; name a file");
        Path folder = SourceFiles.folderOf(target());
        if (!Files.isDirectory(folder)) throw new UsageException("cannot write " + name + ": there is no " + folder);
        if (!Files.isWritable(folder))
            throw new UsageException("cannot write " + name + ": no permission in " + folder);
    }

    /** Writes the file whole or not at all, for its owner alone. */
    void write(byte[] bytes) {
        replace(bytes, false);
    }

    /** The same for new ciphertext in place of old, which those who could read the old may read. */
    void rewrite(byte[] bytes) {
        replace(bytes, true);
    }

    private byte[] read(int most) {
        if (!isStream()) return SourceFiles.bytes(Path.of(name), most);
        if (surroundings.hasTerminal()) surroundings.note("Reading the standard input; end it with Ctrl-D.");
        try {
            byte[] bytes = surroundings.in().readNBytes(most + 1);
            if (bytes.length > most) throw new UsageException(origin() + " is over " + (most >> 20) + " MiB");
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the standard input: " + e.getMessage(), e);
        }
    }

    private void replace(byte[] bytes, boolean keepAccess) {
        try {
            if (isStream()) {
                surroundings.out().stream().writeBytes(bytes);
                if (surroundings.out().stream().checkError()) throw new IOException("the output is closed or full");
            } else if (isDevice()) {
                Files.write(Path.of(name), bytes, StandardOpenOption.WRITE);
            } else {
                replaceFile(target(), bytes, keepAccess);
            }
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new UncheckedIOException("cannot write " + name + ": " + reason, e);
        }
    }

    private static void replaceFile(Path target, byte[] bytes, boolean keepAccess) throws IOException {
        Path temporary = Files.createTempFile(SourceFiles.folderOf(target), ".", ".part");
        try {
            try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                ByteBuffer buffer = ByteBuffer.wrap(bytes);
                while (buffer.hasRemaining()) channel.write(buffer);
                // This may be the only copy, so it must be on the disk before the old one goes.
                channel.force(true);
            }
            if (keepAccess) copyAccess(Files.readAttributes(target, PosixFileAttributes.class), temporary);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void copyAccess(PosixFileAttributes old, Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (IOException notRoot) {
            // Only root can give a file away. As after any editor that renames, it is now this user's.
        }
    }

    private boolean isDevice() {
        Path path = Path.of(name);
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** A link stays a link. */
    private Path target() {
        try {
            return Path.of(name).toRealPath();
        } catch (IOException notYetThere) {
            return Path.of(name);
        }
    }
}
