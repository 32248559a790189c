package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The entries of a local folder that a mount would hide, each with its owner's uid. Folders that hold only folders are
 * no data, and the deployment account's home is carried over.
 */
record LocalData(HostPath folder, HostPath home) implements Observation<Map<String, String>> {
    private static final String SCRIPT = """
            home={}
            cd {} || exit
            for entry in * .[!.]* ..?*; do
              { [ -e "$entry" ] || [ -L "$entry" ]; } || continue
              file=$(find "$PWD/$entry" -xdev -path "$home" -prune -o ! -type d -printf x -quit) || exit
              [ -z "$file" ] || stat --printf '%u %n\\0' -- "./$entry"
            done""";

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, home, folder);
    }

    @Override
    public Map<String, String> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot look into " + folder + ": " + reply.complaint());
        Map<String, String> owners = new TreeMap<>();
        Pattern.compile("(\\d+) \\./([^\0]*)\0")
                .matcher(reply.stdout())
                .results()
                .forEach(entry -> owners.put(entry.group(2), entry.group(1)));
        return owners;
    }
}
