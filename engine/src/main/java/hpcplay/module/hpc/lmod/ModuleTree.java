package hpcplay.module.hpc.lmod;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/** The modulefiles below a folder that hpcplay wrote, by their paths from there. */
record ModuleTree(String directory) implements Observation<List<String>> {
    private static final String MARK = "-- Written by hpcplay as ";

    /** A file's first line. It names the file, so that a copy which somebody has made their own is not ours. */
    static String heading(String path) {
        return MARK + path + ". It undoes changes made here: set lmod_modulefiles instead.";
    }

    @Override
    public Shell script() {
        // A folder that root may not read, on a share, holds nothing of ours.
        return Shell.script(
                "cd {} 2>/dev/null || exit 0; grep -rsH -m 1 --include='*.lua' -e {} .; exit 0", directory, "^" + MARK);
    }

    @Override
    public List<String> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot read " + directory + ": " + reply.complaint());
        return reply.stdout()
                .lines()
                .map(line -> line.replaceFirst("^\\./", "").split(":", 2))
                .filter(found -> found.length == 2 && found[1].equals(heading(found[0])))
                .map(found -> found[0])
                .sorted()
                .toList();
    }
}
