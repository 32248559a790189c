package hpcplay.module.transfer;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** A file on the machine that hpcplay runs on, which is replaced whole or not at all. */
record LocalCopy(Path path) {
    private static final int PART_SIZE = 4 << 20;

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
            Path arriving = target.resolveSibling(".hpcplay." + UUID.randomUUID());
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
            throw new HostFailure("cannot write " + path + " on the control machine: " + e);
        }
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
