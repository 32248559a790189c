package hpcplay.host.system;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The account with this name or uid, if there is one. */
public record UserEntry(String nameOrId) implements Observation<Optional<User>> {
    @Override
    public Optional<String> absence(Optional<User> answer) {
        return Optional.of("the user " + nameOrId).filter(name -> answer.isEmpty());
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Optional<List<String>> restsOn(Supplier<Optional<User>> answer) {
        // Any new file may define an account, as those of systemd-userdb do.
        return answer.get().map(found -> Getent.FILES);
    }

    @Override
    public Shell script() {
        return Getent.lookUp("passwd", nameOrId);
    }

    @Override
    public Optional<User> parse(Reply reply) {
        return Getent.fields(reply, 7)
                .map(fields -> new User(
                        fields.get(0),
                        Optional.of(Long.parseLong(fields.get(2))),
                        Optional.of(Long.parseLong(fields.get(3))),
                        fields.get(4),
                        fields.get(5),
                        fields.get(6)));
    }
}
