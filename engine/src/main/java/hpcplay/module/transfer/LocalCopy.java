package hpcplay.module.transfer;

import static java.util.Objects.requireNonNull;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file on the machine that hpcplay runs on, which is replaced whole or not at all. */
record LocalCopy(Path path) {
    private static final int PART_SIZE = 4 << 20;
    private static final String ARRIVING = ".hpcplay-fetch.";
    private static final Pattern MAKER = Pattern.compile(Pattern.quote(ARRIVING) + "(\\d{1,9})\\..*");

    private record Part(HostPath file, long number) implements Observation<byte[]> {
        @Override
        public Shell script() {
            return Shell.script("dd bs={} skip={} count=1 iflag=fullblock status=none <{}", PART_SIZE, number, file);
        }

        @Override
        public byte[] parse(Reply reply) {
            if (!reply.succeeded())
                throw new HostFailure(
                        "cannot read " + file + ": " + reply.stderr().strip());
            return reply.stdoutBytes();
        }

        @Override
        public boolean remembered() {
            return false;
        }
    }

    /** Refuses a file that a link below the folder would put outside it. */
    static void requireWithin(Path folder, Path file) {
        Path there = file;
        while (!there.equals(folder) && !Files.exists(there)) there = requireNonNull(there.getParent());
        try {
            if (there.equals(folder) || there.toRealPath().startsWith(folder.toRealPath())) return;
        } catch (IOException e) {
            throw unwritable(file, e);
        }
        throw new HostFailure("a link on the way to " + there + " leads out of " + folder
                + "; remove it, or give its target as 'dest'");
    }

    boolean holds(Content content) {
        if (Files.isDirectory(path))
            throw new HostFailure(path + " is a directory; end 'dest' with / to put the file into it");
        if (Files.exists(path) && !Files.isRegularFile(path)) throw new HostFailure(path + " is not a regular file");
        return Files.exists(path) && content.sameAs(Content.of(path));
    }

    void receive(HostPath source, Content expected, boolean validated, Host host) {
        try {
            Path target = Files.exists(path) ? path.toRealPath() : path;
            Files.createDirectories(target.getParent());
            removeAbandoned(requireNonNull(target.getParent()));
            Path arriving =
                    target.resolveSibling(ARRIVING + ProcessHandle.current().pid() + "." + UUID.randomUUID());
            // The umask applies to these.
            String mode = expected.secret() || Files.exists(target) ? "rw-------" : "rw-rw-rw-";
            Files.createFile(arriving, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode)));
            try {
                read(source, arriving, host);
                if (validated && !expected.sameAs(Content.of(arriving))) {
                    throw new HostFailure("checksum mismatch: " + source
                            + " changed while it was read; 'validate_checksum: false' takes it all the same");
                }
                if (Files.exists(target))
                    Files.setPosixFilePermissions(arriving, Files.getPosixFilePermissions(target));
                Files.move(arriving, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(arriving);
            }
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /** Removes what runs that were killed have left. */
    private static void removeAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ARRIVING + "*")) {
            for (Path file : files) {
                Matcher maker = MAKER.matcher(String.valueOf(file.getFileName()));
                // Another account's file in a shared folder may stay.
                if (maker.matches()
                        && ProcessHandle.of(Long.parseLong(maker.group(1))).isEmpty())
                    file.toFile().delete();
            }
        }
    }

    private static HostFailure unwritable(Path file, IOException cause) {
        return new HostFailure("cannot write " + file + " on the control machine: " + cause);
    }

    private static void read(HostPath source, Path into, Host host) throws IOException {
        try (OutputStream file = Files.newOutputStream(into)) {
            long number = 0;
            byte[] part;
            do {
                part = host.observe(new Part(source, number++));
                file.write(part);
            } while (part.length == PART_SIZE);
        }
    }
}
