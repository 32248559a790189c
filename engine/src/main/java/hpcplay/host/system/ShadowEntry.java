package hpcplay.host.system;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.Optional;

/** An account's password hash. The answer is empty if it has no entry, or if we may not read it. */
public record ShadowEntry(String user) implements Observation<Optional<Value.Secret>> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Getent.lookUp("shadow", user);
    }

    @Override
    public Optional<Value.Secret> parse(Reply reply) {
        return Getent.fields(reply, 9).map(fields -> new Value.Secret(Value.of(fields.get(1))));
    }
}
