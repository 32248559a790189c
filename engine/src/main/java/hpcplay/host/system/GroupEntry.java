package hpcplay.host.system;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** The group with this name or gid, if there is one. */
public record GroupEntry(String nameOrId) implements Observation<Optional<Group>> {
    @Override
    public Optional<String> absence(Optional<Group> answer) {
        return Optional.of("the group " + nameOrId).filter(name -> answer.isEmpty());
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
