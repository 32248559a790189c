package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.system.ShadowEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** The password hash and lock that a {@code user} task asks for. A hash reaches the host only on standard input. */
final class Password {
    private enum Update {
        ALWAYS,
        ON_CREATE
    }

    private static final String LOCK_MARK = "!";
    private static final Parameter<String> HASH = Parameters.field(
                    "password", "The password's hash, as /etc/shadow holds it.")
            .with(Parameter.Trait.SECRET);
    private static final Parameter<Update> UPDATE = Parameter.choice(
                    "update_password", Update.class, "Whether an account that exists gets the password too.")
            .orElse(Update.ALWAYS);
    private static final Parameter<Boolean> LOCK = Parameter.bool("password_lock", "Lock or unlock the password.");

    static final List<Parameter<?>> PARAMETERS = List.of(HASH, UPDATE, LOCK);

    private final String user;
    private final Arguments arguments;

    Password(String user, Arguments arguments) {
        this.user = user;
        this.arguments = arguments;
    }

    List<Observation<?>> questions() {
        return enforced().isPresent() || arguments.find(LOCK).isPresent() ? List.of(new ShadowEntry(user)) : List.of();
    }

    /** One command for the account and its password, so that no lost connection can come between them. */
    Command after(Command creation) {
        return arguments
                .find(HASH)
                .map(hash -> setting(creation.followedBy(Shell.of("chpasswd", "-e")), locked(hash)))
                .orElseGet(() -> causing(creation, LOCK_MARK));
    }

    Optional<Command> update(Host host) {
        if (questions().isEmpty()) return Optional.empty();
        String present = host.observe(new ShadowEntry(user))
                .map(hash -> PythonText.str(hash.revealed()))
                .orElseThrow(() -> new HostFailure(
                        "cannot read the password of " + user + "; this needs a local account, and 'become: true'"));
        Optional<String> other = enforced().filter(hash -> !sameButForLock(hash, present));
        if (other.isPresent()) {
            return Optional.of(
                    setting(Command.of(Command.Kind.BOUNDED, Shell.of("chpasswd", "-e")), locked(other.get())));
        }
        String wanted = locked(present);
        if (wanted.equals(present)) return Optional.empty();
        boolean lock = arguments.get(LOCK);
        Command command = Command.of(
                Command.Kind.BOUNDED, Shell.of("usermod", lock ? "-L" : "-U").operands(user));
        return Optional.of(
                causing(command, wanted).described("user " + user, lock ? "lock the password" : "unlock the password"));
    }

    Result reportedIn(Result result) {
        Optional<String> hash = arguments.find(HASH);
        if (hash.isEmpty()) return result;
        Result reported = result.with("password", "NOT_LOGGING_PASSWORD");
        return hash.get().matches("[!*].*|\\$.+\\$.+|[./\\w]{13}|")
                ? reported
                : reported.directing(new Directive.Warn(
                        "the password of " + user + " does not look like a hash, so no login will match it"));
    }

    private Optional<String> enforced() {
        return arguments.find(HASH).filter(hash -> arguments.get(UPDATE) == Update.ALWAYS);
    }

    private boolean sameButForLock(String hash, String present) {
        return present.equals(hash) || present.equals(LOCK_MARK + hash) || present.equals(locked(hash));
    }

    /** The hash, locked or unlocked as asked. An account with no password stays locked, as it would need none. */
    private String locked(String hash) {
        Optional<Boolean> lock = arguments.find(LOCK);
        if (lock.isEmpty() || hash.matches("!+")) return hash;
        if (hash.startsWith(LOCK_MARK)) return lock.get() ? hash : hash.substring(1);
        return lock.get() ? LOCK_MARK + hash : hash;
    }

    private Command setting(Command chpasswd, String hash) {
        Payload line = Content.of(user + ":" + hash + "\n").payload().orElseThrow();
        return causing(chpasswd.fed(line), hash).described("user " + user, "set the password");
    }

    private Command causing(Command command, String hash) {
        return command.causing(new ShadowEntry(user), Optional.of(new Value.Secret(Value.of(hash))));
    }
}
