package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** The text at a URL, such as public keys, as the host fetches it. */
public record Download(String url, boolean validated) implements Observation<String> {
    @Override
    public Shell script() {
        return Shell.script(
                "command -v curl >/dev/null || exit 127\n{}",
                Shell.of("curl", "--fail", "--silent", "--show-error", "--location", "--max-time", "60")
                        .flag("--insecure", !validated)
                        .operands(url));
    }

    @Override
    public String parse(Reply reply) {
        if (reply.status() == 127) throw HostFailure.missing("fetching from a URL needs curl on the host");
        if (!reply.succeeded()) throw HostFailure.missing("cannot fetch from the URL: " + reply.complaint());
        return reply.stdout();
    }
}
