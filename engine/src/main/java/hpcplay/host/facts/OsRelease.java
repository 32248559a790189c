package hpcplay.host.facts;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** The host's distribution, for a module that must choose its tools. It costs no fork, and lacks Debian's point release. */
public record OsRelease() implements Observation<Distribution> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("""
                file=/etc/os-release
                [ -e $file ] || file=/usr/lib/os-release
                while read -r line || [ "$line" ]; do printf '%s\\n' "$line"; done <$file""");
    }

    @Override
    public Distribution parse(Reply reply) {
        return Distribution.of(reply.stdout().lines().toList(), "");
    }
}
