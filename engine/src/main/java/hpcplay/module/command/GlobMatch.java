package hpcplay.module.command;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** Whether any path matches the pattern, which may be relative to the directory. */
record GlobMatch(HostPath directory, String pattern) implements Observation<Boolean> {
    private static final String MATCH = """
            # any_path DIRECTORY PATTERN
            any_path() (
              cd "$1" 2>/dev/null || exit
              IFS=''
              for found in $2; do
                if [ -e "$found" ] || [ -L "$found" ]; then exit 0; fi
              done
              exit 1
            )""";

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.of("any_path").arg(directory).arg(pattern).using(MATCH);
    }

    @Override
    public Optional<String> absence(Boolean found) {
        return Optional.of(pattern).filter(name -> !found);
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
