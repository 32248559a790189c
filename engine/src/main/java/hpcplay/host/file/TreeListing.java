package hpcplay.host.file;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that lies up to so many levels below a directory; nothing if it is no directory. Links below it are not followed.
 * In the answer a directory comes before its contents.
 */
public record TreeListing(HostPath directory, int levels) implements FileObservation<SortedMap<HostPath, FileStatus>> {
    public static TreeListing whole(HostPath directory) {
        return new TreeListing(directory, Integer.MAX_VALUE);
    }

    @Override
    public Shell script() {
        return Shell.script("""
                {}
                if [ -d {} ]; then
                  cd -P {} &&
                    find . -mindepth 1 -maxdepth {} -exec stat --printf "%n\\\\0$format\\\\0" {} +
                fi""", FileStatus.FORMAT, directory, directory, levels, "{}");
    }

    @Override
    public SortedMap<HostPath, FileStatus> parse(Reply reply) {
        SortedMap<HostPath, FileStatus> entries = new TreeMap<>();
        for (Fields fields = new Fields(reply); fields.hasNext(); ) {
            entries.put(directory.resolve(fields.next()), FileStatus.parse(fields.next()));
        }
        return entries;
    }

    @Override
    public SortedMap<HostPath, FileStatus> predict(PredictedFiles files) {
        return files.tree(directory, levels);
    }
}
