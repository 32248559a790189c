package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** The package in a .deb file on the host. */
record DebFile(HostPath path) implements Observation<DebianPackage> {
    static final String FORMAT = "${Package} ${Architecture} ${Version}";

    @Override
    public Shell script() {
        return Shell.script("LC_ALL=C exec dpkg-deb --show --showformat {} {}", FORMAT, path);
    }

    @Override
    public DebianPackage parse(Reply reply) {
        return read(reply, path.toString());
    }

    static DebianPackage read(Reply reply, String what) {
        String[] fields = reply.stdout().split(" ", -1);
        if (!reply.succeeded() || fields.length != 3)
            throw HostFailure.missing("cannot read " + what + ": " + reply.complaint());
        return DebianPackage.installed(fields[0], fields[1], Optional.of(fields[2]));
    }
}
