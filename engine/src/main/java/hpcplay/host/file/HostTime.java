package hpcplay.host.file;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** A time in words that {@code date} knows, as seconds since 1970 by the host's clock and time zone. */
public record HostTime(String words) implements Observation<Long> {
    public static final HostTime NOW = new HostTime("now");

    @Override
    public Shell script() {
        return Shell.of("date", "-d", words, "+%s");
    }

    @Override
    public Long parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        return Long.parseLong(reply.stdout().strip());
    }
}
