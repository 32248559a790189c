package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** What the kernel calls this boot. */
public record BootId() implements Observation<String> {
    public static final String PATH = "/proc/sys/kernel/random/boot_id";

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
