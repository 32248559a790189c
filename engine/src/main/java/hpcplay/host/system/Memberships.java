package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/** The local groups that list an account as a member. These are the ones that {@code usermod} can alter. */
public record Memberships(String user) implements Observation<List<String>> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.of("exec", "grep", "-aF").operands(user, "/etc/group");
    }

    @Override
    public List<String> parse(Reply reply) {
        if (reply.status() > 1) throw new HostFailure(reply.complaint());
        return reply.stdout()
                .lines()
                .map(line -> line.split(":", -1))
                .filter(fields ->
                        fields.length == 4 && List.of(fields[3].split(",")).contains(user))
                .map(fields -> fields[0])
                .sorted()
                .toList();
    }
}
