package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where apt keeps its sources and keys. */
record AptFolders() implements Observation<AptFolders.Places> {
    /** @param keyring the one file for keys that apt trusted up to Debian 12 and Ubuntu 24.04 */
    record Places(HostPath top, HostPath mainList, HostPath lists, HostPath keyrings, Optional<HostPath> keyring) {}

    @Override
    public Shell script() {
        return Shell.script("""
                settings=$(apt-config shell top Dir::Etc/d list Dir::Etc::sourcelist/f lists Dir::Etc::sourceparts/d \\
                  keyrings Dir::Etc::trustedparts/d keyring Dir::Etc::trusted/f) || exit
                keyring=''
                eval "$settings"
                printf '%s\\n' "$top" "$list" "$lists" "$keyrings" "$keyring\"""");
    }

    @Override
    public Places parse(Reply reply) {
        List<HostPath> paths = reply.stdout()
                .lines()
                .filter(line -> line.startsWith("/"))
                .map(HostPath::of)
                .toList();
        if (!reply.succeeded() || paths.size() < 4)
            throw HostFailure.missing("this needs a host with apt, such as Debian or Ubuntu: " + reply.complaint());
        return new Places(
                paths.get(0),
                paths.get(1),
                paths.get(2),
                paths.get(3),
                paths.stream().skip(4).findFirst());
    }

    /** These files, then those in the folder whose names match. They are read in one round trip. */
    static List<PathState> read(List<HostPath> first, HostPath folder, String names, Host host) {
        List<PathQuery> queries = Stream.concat(
                        first.stream(),
                        host.observe(new TreeListing(folder, 1)).keySet().stream()
                                .filter(path -> path.name().matches(names)))
                .map(PathQuery::content)
                .toList();
        host.prefetch(queries);
        return queries.stream()
                .map(host::observe)
                .filter(file -> file.followed().is(FileStatus.Kind.FILE))
                .toList();
    }
}
