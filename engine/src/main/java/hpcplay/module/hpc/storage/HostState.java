package hpcplay.module.hpc.storage;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.Fstab;
import hpcplay.host.system.MountTable;
import hpcplay.module.hpc.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A host, with what {@link HostProbe} found there. */
record HostState(Host host, Report report, MountTable mounts, Fstab fstab) {
    static final String NO_NFS = "NFS cannot be used: this is a container, and the kernel has not loaded it. Load the"
            + " modules nfs and nfsd on the machine, or give each entry of cluster_shares a 'source' to bind.";

    static HostState of(Host host, List<Share> shares, String exportsFile) {
        // The folders come first, because a look at one makes an automounter mount it.
        List<Observation<?>> questions = new ArrayList<>();
        shares.forEach(share -> questions.add(new Folder.Query(share.path())));
        questions.add(new HostProbe(exportsFile));
        host.prefetch(questions);
        Report report = host.observe(new HostProbe(exportsFile));
        return new HostState(host, report, MountTable.parse(report.text("mounts")), new Fstab(report.text("fstab")));
    }

    Folder folder(HostPath path) {
        return host.observe(new Folder.Query(path));
    }

    /** The account that hpcplay logs in as. */
    Account account() {
        return Account.parse(report.text("account"))
                .orElseThrow(() -> new HostFailure("getent does not know the account that hpcplay logs in as"));
    }

    /** The local accounts' names, by uid. */
    Map<String, String> names() {
        Map<String, String> names = new TreeMap<>();
        report.lines("accounts").stream()
                .flatMap(line -> Account.parse(line).stream())
                .forEach(account -> names.putIfAbsent(account.uid(), account.name()));
        return names;
    }

    boolean isContainer() {
        return report.has("container");
    }

    boolean kernelHas(String type) {
        return report.lines("file systems").contains(type);
    }

    boolean hasHelper(String type) {
        return report.lines("helpers").stream().anyMatch(program -> program.endsWith("/mount." + type));
    }

    /** The paths that an earlier run exported from here. */
    List<String> exports() {
        return report.lines("exports");
    }
}
