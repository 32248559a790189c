package hpcplay.module.hpc.storage;

import hpcplay.host.file.HostPath;
import hpcplay.module.CannedHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Json;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A node as its probes would find it: at first a machine with empty folders, whose name ends its address. */
final class FakeNode {
    private static final String ROOT_DISK = "1 0 8:1 / / rw shared:1 - ext4 /dev/sda1 rw";

    private final String name;
    private final CannedHost host = new CannedHost();
    private final Map<String, String> sections = new LinkedHashMap<>();

    FakeNode(String name) {
        this.name = name;
        with("account", "admin:x:1000:1000::/home/admin:/bin/bash").with("mounts", ROOT_DISK);
        host.says(Folder.Query.class::isInstance, CannedHost.reply(0, "DIRECTORY\n" + name + " 1 2\n"));
        host.says(question -> question instanceof LocalData || question instanceof OpenFiles, CannedHost.reply(0, ""));
    }

    /** Adds a line to a section of {@link HostProbe}'s answer. */
    FakeNode with(String section, String line) {
        sections.merge(section, line, (earlier, later) -> earlier + "\n" + later);
        return this;
    }

    FakeNode mounting(String path, String type, String source) {
        return with(
                "mounts",
                "2 1 0:9 / %s rw - %s %s rw,clientaddr=10.9.9.%s".formatted(path, type, source, name.substring(1)));
    }

    FakeNode folder(String path, String answer) {
        host.says(new Folder.Query(HostPath.of(path)), answer);
        return this;
    }

    FakeNode holding(String path, String uid, String entry) {
        host.says(new LocalData(HostPath.of(path), HostPath.of("/home/admin")), uid + " ./" + entry + "\0");
        return this;
    }

    FakeNode using(String path, String answer) {
        host.says(new OpenFiles(HostPath.of(path)), answer);
        return this;
    }

    /** The storage host is n1. */
    Value survey(String shares, boolean moving) {
        StringBuilder report = new StringBuilder();
        sections.forEach((heading, lines) -> report.append("== " + heading + "\n" + lines + "\n"));
        host.says(HostProbe.class::isInstance, CannedHost.reply(0, report.toString()));
        return variable(host.run("share_survey", """
                {name: %s, cluster_shares: %s, moving: %s, server: n1, server_address: 10.0.0.1, exports_file: /e,
                 clients: {nfs: [nfs-common], ceph: [ceph-common], glusterfs: [glusterfs-client], lustre: []},
                 modes: {/scratch: '1777'}}""".formatted(name, shares, moving)));
    }

    /** The cluster also has n3, whether or not it is in the run. */
    static Fields plan(String shares, boolean moving, FakeNode... nodes) {
        List<Value> surveys =
                Stream.of(nodes).map(node -> node.survey(shares, moving)).toList();
        String arguments = "{addresses: {n1: 10.0.0.1, n2: 10.0.0.2, n3: 10.0.0.3}, surveys: %s}"
                .formatted(Json.write(Values.from(surveys)));
        return new Fields("the plan", variable(new CannedHost().run("share_plan", arguments)));
    }

    static Value variable(ModuleDriver.Run run) {
        return ((Directive.SetVariables) run.result().directives().get(0))
                .variables()
                .values()
                .iterator()
                .next();
    }
}
