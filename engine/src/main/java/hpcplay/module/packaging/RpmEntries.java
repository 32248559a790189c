package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/** All that rpm has installed, as it stores it: with signing keys, and with an epoch of 0 where one is written. */
record RpmEntries() implements Observation<List<RpmEntries.Entry>> {
    /** The epoch and the architecture may be empty. */
    record Entry(String name, String epoch, String version, String release, String architecture) {
        RpmPackage asPackage() {
            return RpmPackage.of(name, (epoch.isEmpty() ? "" : epoch + ":") + version + "-" + release, architecture);
        }
    }

    @Override
    public Shell script() {
        return Shell.script(
                "LC_ALL=C exec rpm --query --all --nodigest --nosignature --queryformat {}",
                "%{NAME} %|EPOCH?{%{EPOCH}}| %{VERSION} %{RELEASE} %|ARCH?{%{ARCH}}|\\n");
    }

    @Override
    public List<Entry> parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot list the host's RPM packages: " + reply.complaint());
        return reply.stdout()
                .lines()
                .map(line -> line.split(" ", -1))
                .filter(fields -> fields.length == 5)
                .map(fields -> new Entry(fields[0], fields[1], fields[2], fields[3], fields[4]))
                .toList();
    }
}
