package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.User;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** The key pair that a {@code user} task asks for. */
final class SshKey {
    static final Parameter<Boolean> GENERATE =
            Parameters.flag("generate_ssh_key", "Make an SSH key pair if there is none.");

    private static final Parameter<String> TYPE =
            Parameter.text("ssh_key_type", "The key's type.").orElse("rsa");
    private static final Parameter<Long> BITS = Parameter.integer("ssh_key_bits", "The key's size.");
    private static final Parameter<String> FILE =
            Parameter.text("ssh_key_file", "The private key's path, absolute or within the home.");
    private static final Parameter<String> COMMENT = Parameter.text("ssh_key_comment", "The key's comment.");

    static final List<Parameter<?>> PARAMETERS = List.of(GENERATE, TYPE, BITS, FILE, COMMENT);

    // Made in a private folder, because the user may have put links in their own. The private key goes in last.
    private static final String SCRIPT = """
            key={} user={}
            command -v ssh-keygen >/dev/null || { echo 'ssh-keygen is not installed' >&2; exit 1; }
            group=$(id -g -- "$user") && new=$(mktemp -d) || exit
            trap 'rm -rf -- "$new"' EXIT
            {} -f "$new/key" || exit
            [ -d "${key%/*}/" ] || install -d -m 700 -o "$user" -g "$group" -- "${key%/*}" || exit
            install -T -m 644 -o "$user" -g "$group" -- "$new/key.pub" "$key.pub" &&
            install -T -m 600 -o "$user" -g "$group" -- "$new/key" "$key\"""";

    private record Pair(Value fingerprint, Value publicKey) {}

    /** A public half that is a link is not read, as it may lead to any file. */
    private record PairAt(HostPath path) implements Observation<Optional<Pair>> {
        @Override
        public Shell script() {
            return Shell.script("""
                    key={}
                    [ -e "$key" ] || exit
                    [ ! -L "$key.pub" ] && ssh-keygen -l -f "$key.pub" && head -n 1 -- "$key.pub"
                    exit 0""", path);
        }

        @Override
        public Optional<Pair> parse(Reply reply) {
            if (!reply.succeeded()) return Optional.empty();
            List<String> lines = reply.stdout().lines().toList();
            return Optional.of(
                    lines.size() == 2
                            ? new Pair(Value.of(lines.get(0)), Value.of(lines.get(1)))
                            : new Pair(Value.NONE, Value.NONE));
        }
    }

    private final User user;
    private final Arguments arguments;
    private final Host host;
    private final PairAt pair;

    SshKey(User user, Arguments arguments, Host host) {
        this.user = user;
        this.arguments = arguments;
        this.host = host;
        this.pair = new PairAt(
                HostPath.of(user.home()).resolve(arguments.find(FILE).orElse(".ssh/id_" + arguments.get(TYPE))));
    }

    boolean exists() {
        return host.observe(pair).isPresent();
    }

    Command generate() {
        Shell generate = Shell.of("ssh-keygen", "-q", "-N", "", "-t", arguments.get(TYPE))
                .option("-b", arguments.find(BITS).filter(bits -> bits > 0))
                .option("-C", Optional.of(arguments.find(COMMENT).orElse(user.name())));
        return Command.of(Command.Kind.OPEN_ENDED, Shell.script(SCRIPT, pair.path(), user.name(), generate))
                .doneIf(Shell.script("[ -e {} ]", pair.path()))
                .causing(pair, Optional.of(new Pair(Value.UNKNOWN, Value.UNKNOWN)))
                .described("user " + user.name(), "generate the SSH key " + pair.path());
    }

    Result reportedIn(Result result) {
        Optional<Pair> found = host.observe(pair);
        return result.with("ssh_key_file", pair.path().toString())
                .with("ssh_fingerprint", found.map(Pair::fingerprint).orElse(Value.NONE))
                .with("ssh_public_key", found.map(Pair::publicKey).orElse(Value.NONE));
    }
}
