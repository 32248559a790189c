package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.KeyFile;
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

    // Made in a private folder, and put in place with the user's own rights, because the user may have put links in the
    // way. A folder of root's in the home is used from inside. The private key goes in last.
    private static final String SCRIPT = """
            # make_key HOME COMMAND...: puts the pair that the command makes at $file.
            # shellcheck disable=SC2016
            make_key() {
              home=$1
              shift
              command -v ssh-keygen >/dev/null || { echo 'ssh-keygen is not installed' >&2; exit 1; }
              new=$(mktemp -d) || exit
              trap 'rm -rf -- "$new"' EXIT
              "$@" -f "$new/key" || exit
              if [ -n "$as_owner" ] && cd -P "$folder" 2>/dev/null &&
                [ "$(readlink /proc/self/cwd)" = "$(realpath -- "$home")/${folder##*/}" ]; then
                case $(stat -c %u%A .) in 0d????-??-?) as_owner='' file=./${file##*/} ;; esac
              fi
              put_key "$file.pub" 644 <"$new/key.pub" && put_key "$file" 600 <"$new/key"
            }
            put_key() {
              act sh -ec '
                folder=${1%/*}/ label=
                [ ! -e /sys/fs/selinux/enforce ] || label=-Z
                if [ ! -d "$folder" ]; then mkdir -p $label -m 700 -- "$folder"; chown -h "$3" -- "${1%/*}"; fi
                new=$(mktemp -- "$1.XXXXXX")
                trap "rm -f -- \\"\\$new\\"" EXIT
                cat >"$new"
                chmod "$2" -- "$new"
                chown "$3" -- "$new"
                mv $label -fT -- "$new" "$1"' sh "$1" "$2" "$uid:$gid"
            }""";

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
        Shell make = Shell.of("make_key", user.home()).arg(generate).using(SCRIPT);
        return Command.of(Command.Kind.OPEN_ENDED, Shell.all(List.of(new KeyFile(user, pair.path()).reach(), make)))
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
