package hpcplay.module.hpc.storage;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.HostPath;
import hpcplay.host.system.FstabEntry;
import hpcplay.host.system.Mount;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What one host knows of the cluster when it looks at its shares.
 *
 * @param server the storage host's name in the inventory; empty if there is none
 * @param clients the packages that each type of file system needs
 * @param modes the modes of new folders, by path
 * @param moving whether data is about to be moved to the shares, so that it is no obstacle
 */
record Site(
        String host,
        String server,
        String serverAddress,
        Map<String, Value> clients,
        Map<String, Value> modes,
        boolean moving) {
    /** On the lines of /etc/fstab that are hpcplay's. */
    static final String MARK = "x-hpcplay";

    boolean serves(Share share) {
        return share.isExported() && host.equals(server);
    }

    /** It names the server, by which a later run tells a new address from a new server. */
    String serverMark() {
        return MARK + ".server=" + server.replaceAll("[^\\w.-]", "_");
    }

    /** Whether the mount comes from the storage host, by its address or its name. */
    boolean isFromServer(Mount mount) {
        return mount.option("addr").filter(serverAddress::equals).isPresent()
                || mount.source().matches(Pattern.quote(server) + "(\\.[^:]+)?:/.*");
    }

    FstabEntry lineFor(Share share) {
        List<String> options = new ArrayList<>();
        // Only version 4 gets by with one port.
        if (share.isExported() && share.options().stream().noneMatch(option -> option.matches("(nfs)?vers=.*"))) {
            options.add("nfsvers=4");
        }
        if (share.isNfs() && share.options().stream().noneMatch(option -> option.startsWith("soft")))
            options.add("hard");
        options.addAll(share.options());
        if (!share.isBind()) options.add("_netdev");
        // The node boots without the share. Only Slurm waits for it.
        options.addAll(List.of("nofail", MARK));
        if (share.isExported()) options.add(serverMark());
        return new FstabEntry(
                share.source().orElse(serverAddress + ":" + share.path()),
                share.path().toString(),
                share.type(),
                options.stream().distinct().collect(joining(",")),
                "0",
                "0");
    }

    String modeOf(HostPath path) {
        return PythonText.str(modes.getOrDefault(path.toString(), Value.of("0755")));
    }

    List<String> packagesFor(Share share) {
        return share.packages().isEmpty()
                ? new Fields("clients", Value.Dict.of(clients)).words(share.type())
                : share.packages();
    }
}
