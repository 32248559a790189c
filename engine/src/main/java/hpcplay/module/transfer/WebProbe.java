package hpcplay.module.transfer;

import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** Asks for a URL and keeps nothing of its body on the host. */
record WebProbe(WebClient client, WebRequest request, boolean gunzip, Reading reading)
        implements Observation<WebProbe.Answer> {
    /** What becomes of the body. */
    enum Reading {
        /** It is broken off after one byte. Unlike HEAD, every server allows that. */
        GLANCE,
        SHA1,
        TEXT
    }

    record Answer(WebResponse response, String output) {}

    @Override
    public Shell script() {
        Shell reader = switch (reading) {
            case GLANCE -> Shell.of("head", "-c", "1");
            case SHA1 -> Shell.script("sha1sum | cut -c 1-40 | tr -d '\\n'");
            case TEXT -> Shell.of("head", "-c").arg(Content.READ_LIMIT);
        };
        return Shell.script("{ {}; printf '\\nexit %s\\n' $? >&2; } | {}", client.request(request, gunzip), reader);
    }

    @Override
    public Optional<Payload> stdin() {
        return Optional.of(request.input());
    }

    @Override
    public Answer parse(Reply reply) {
        boolean brokenOff = reading == Reading.GLANCE && !reply.stdout().isEmpty();
        return new Answer(client.response(reply, request, brokenOff), reply.stdout());
    }
}
