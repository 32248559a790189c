package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** A setting of the running kernel; empty if the kernel has none of that name. */
record KernelSetting(String name) implements Observation<Optional<String>> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return sysctl(Shell.of("sysctl", "-n").operands(name));
    }

    @Override
    public Optional<String> parse(Reply reply) {
        if (reply.lacksProgram()) throw HostFailure.missing("the program sysctl is missing; install procps");
        // Some settings can be written and not read.
        return reply.stderr().contains("No such file") ? Optional.empty() : Optional.of(spaced(reply.stdout()));
    }

    /** The kernel prints a tab between the numbers of one setting. */
    static String spaced(String value) {
        return value.strip().replaceAll("\\s+", " ");
    }

    static Shell sysctl(Shell command) {
        return Shell.script("LC_ALL=C PATH=\"$PATH:/usr/sbin:/sbin\" {}", command);
    }
}
