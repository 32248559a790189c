package hpcplay.module.mount;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The device or folder that a source such as {@code LABEL=data} or a link stands for. */
record SourcePath(String source) implements Observation<Optional<HostPath>> {
    @Override
    public Shell script() {
        return Shell.of("timeout", "-s", "KILL", "10")
                .args(source.startsWith("/") ? List.of("realpath", "-m", "--", source) : List.of("findfs", source));
    }

    @Override
    public Optional<HostPath> parse(Reply reply) {
        return Optional.of(reply)
                .filter(Reply::succeeded)
                .map(found -> HostPath.of(found.stdout().replaceFirst("\n$", "")));
    }
}
