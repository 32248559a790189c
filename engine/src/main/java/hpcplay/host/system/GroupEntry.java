package hpcplay.host.system;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The group with this name or gid, if there is one. */
public record GroupEntry(String nameOrId) implements Observation<Optional<Group>> {
    @Override
    public Optional<String> absence(Optional<Group> answer) {
        return Optional.of("the group " + nameOrId).filter(name -> answer.isEmpty());
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Optional<List<String>> restsOn(Supplier<Optional<Group>> answer) {
        // Any new file may define an account, as those of systemd-userdb do.
        return answer.get().map(found -> Getent.FILES);
    }

    @Override
    public Shell script() {
        return Getent.lookUp("group", nameOrId);
    }

    @Override
    public Optional<Group> parse(Reply reply) {
        return Getent.fields(reply, 4)
                .map(fields -> new Group(fields.get(0), Optional.of(Long.parseLong(fields.get(2)))));
    }
}
