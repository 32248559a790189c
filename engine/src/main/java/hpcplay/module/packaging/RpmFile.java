package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The package in an .rpm file on the host or at a URL; empty if rpm cannot read it. */
record RpmFile(String location) implements Observation<Optional<RpmPackage>> {
    @Override
    public Shell script() {
        return PrivateUrls.fetchedFor(
                List.of(location),
                true,
                file -> Shell.script(
                        "LC_ALL=C exec timeout 120 rpm --query --package --nosignature --nomanifest --queryformat {} -- {}",
                        RpmPackage.FORMAT,
                        file));
    }

    @Override
    public Optional<RpmPackage> parse(Reply reply) {
        return reply.succeeded() ? RpmPackage.parse(reply.stdout()) : Optional.empty();
    }
}
