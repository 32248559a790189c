package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The running kernel's arguments. The answer is empty after a reboot that a dry run has only predicted. */
public record KernelCommandLine() implements Observation<Optional<List<KernelArgument>>> {
    @Override
    public Shell script() {
        return Shell.of("exec", "cat", "/proc/cmdline");
    }

    @Override
    public Optional<List<KernelArgument>> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        return Optional.of(KernelArgument.parseAll(reply.stdout()));
    }
}
