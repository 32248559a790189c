package hpcplay.host.file;

import hpcplay.host.HostFailure;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** A checksum of a regular file. It is empty if the content is known only after apply. */
public record Digest(HostPath path, Algorithm algorithm) implements FileObservation<Optional<String>> {
    @Override
    public Shell script() {
        return Shell.script("{} <{}", Shell.of(algorithm.program()), path);
    }

    @Override
    public Optional<String> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        return Optional.of(of(reply.stdout()));
    }

    @Override
    public Optional<String> predict(PredictedFiles files) {
        Content content = files.origin(path);
        return content.source() instanceof Content.OnHost real
                ? files.real(new Digest(real.path(), algorithm))
                : content.payload().map(algorithm::digest);
    }

    /** The checksum in a line of {@code sha1sum} or its like. */
    static String of(String line) {
        return line.substring(0, line.indexOf(' '));
    }
}
