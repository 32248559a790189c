package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What the kernel calls this boot. */
public record BootId() implements Observation<String> {
    public static final String PATH = "/proc/sys/kernel/random/boot_id";

    /** Empty where hpcplay does not run on Linux, and so not on any host that has a boot id. */
    public static Optional<String> ofThisMachine() {
        Path file = Path.of(PATH);
        try {
            return Files.exists(file) ? Optional.of(Files.readAllLines(file).get(0)) : Optional.empty();
        } catch (IOException e) {
            throw new HostFailure("cannot tell whether this is the machine that hpcplay runs on: " + e);
        }
    }

    @Override
    public Shell script() {
        return Shell.script("read -r id <{} && echo \"$id\"", PATH);
    }

    @Override
    public String parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot read the host's boot id: " + reply.complaint());
        return reply.stdout().strip();
    }
}
