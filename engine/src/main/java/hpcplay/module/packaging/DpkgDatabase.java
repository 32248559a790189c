package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** All packages that dpkg knows. One question serves every task, because dpkg reads its whole database for any. */
record DpkgDatabase() implements Observation<List<DebianPackage>> {
    private static final String FORMAT =
            "${Package}\\t${Architecture}\\t${Version}\\t${db:Status-Status}\\t${Provides}\\n";

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("LC_ALL=C exec dpkg-query --show --showformat {}", FORMAT);
    }

    @Override
    public List<DebianPackage> parse(Reply reply) {
        if (!reply.succeeded())
            throw HostFailure.missing("cannot list the host's Debian packages: " + reply.complaint());
        return reply.stdout()
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(fields -> !fields[3].equals("not-installed"))
                .map(fields -> new DebianPackage(
                        fields[0], fields[1], Optional.of(fields[2]), status(fields[3]), names(fields[4])))
                .toList();
    }

    private static DebianPackage.Status status(String word) {
        return switch (word) {
            case "installed" -> DebianPackage.Status.INSTALLED;
            case "config-files" -> DebianPackage.Status.CONFIGURATION_ONLY;
            default -> DebianPackage.Status.UNFINISHED;
        };
    }

    private static List<String> names(String provides) {
        if (provides.isEmpty()) return List.of();
        return Arrays.stream(provides.split(","))
                .map(entry -> entry.strip().split(" ", 2)[0])
                .toList();
    }
}
