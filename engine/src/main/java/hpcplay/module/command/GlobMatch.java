package hpcplay.module.command;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether any path matches the pattern, which may be relative to the directory. */
record GlobMatch(HostPath directory, String pattern) implements Observation<Boolean> {
    @Override
    public Shell script() {
        return Shell.script("""
                cd {} || exit
                pattern={} IFS=
                for path in $pattern; do [ -e "$path" ] || [ -L "$path" ] && exit 0; done
                exit 1""", directory, pattern);
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
