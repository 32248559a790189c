package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/** All packages that rpm has installed. */
record RpmDatabase() implements Observation<List<RpmPackage>> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script(
                "LC_ALL=C exec rpm --query --all --nodigest --nosignature --queryformat {}", RpmPackage.FORMAT);
    }

    @Override
    public List<RpmPackage> parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot list the host's RPM packages: " + reply.complaint());
        return reply.stdout()
                .lines()
                .flatMap(line -> RpmPackage.parse(line).stream())
                .filter(known -> !known.name().equals("gpg-pubkey"))
                .toList();
    }
}
