package hpcplay.module.hpc.storage;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files and folders below a path that processes have open, work in or run. It touches none of them. */
record OpenFiles(HostPath folder) implements Observation<List<OpenFiles.Use>> {
    record Use(HostPath file, String process, boolean writing) {
        @Override
        public String toString() {
            return file + " (process " + process + ")";
        }
    }

    private static final Pattern LINK = Pattern.compile("l.(.)\\S* /proc/(\\d+)/(\\S+) (/[^\0]*)\0");
    private static final Pattern MAPPED = Pattern.compile("(?m)^/proc/(\\d+)/maps:\\S+ .(.).(.) [^/]*(/.*)$");

    @Override
    public Shell script() {
        return Shell.script("""
                folder={}
                find /proc/[0-9]*/cwd /proc/[0-9]*/exe /proc/[0-9]*/fd -maxdepth 1 -lname "$folder/*" -printf '%M %p %l\\0'
                echo
                grep -HF " $folder/" /proc/[0-9]*/maps""", folder);
    }

    /** Processes end while they are listed, so errors mean nothing. */
    @Override
    public List<Use> parse(Reply reply) {
        Stream<Use> open = LINK.matcher(reply.stdout())
                .results()
                .map(link -> new Use(
                        HostPath.of(link.group(4)),
                        link.group(2),
                        link.group(3).startsWith("fd/") && link.group(1).equals("w")));
        Stream<Use> mapped = MAPPED.matcher(reply.stdout())
                .results()
                .map(map ->
                        new Use(HostPath.of(map.group(4)), map.group(1), (map.group(2) + map.group(3)).equals("ws")));
        return Stream.concat(open, mapped).distinct().toList();
    }
}
