package hpcplay.module.settings;

import hpcplay.host.Machine;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.CannedHost;

/** Gives a canned host a file at a fixed path, which only its prediction has. */
final class PredictedFile {
    private PredictedFile() {}

    static void put(CannedHost host, String path, String text) {
        Machine machine = (Machine) host.predicted();
        HostPath file = HostPath.of(path);
        host.run("file", "{path: " + file.parent() + ", state: directory}");
        machine.apply(WriteFile.of(machine.observe(PathQuery.content(file)).followed(), Content.of(text)));
    }

    static String text(CannedHost host, String path) {
        return host.predicted()
                .observe(PathQuery.content(HostPath.of(path)))
                .followed()
                .readable()
                .text();
    }
}
