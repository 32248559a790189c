package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * All that there is to know of a host's accounts, in one request: its own files whole, and what its other sources,
 * such as LDAP, have under these names and ids. {@link HostAccounts} reads the answer.
 *
 * @param homes a folder in which to note who owns what
 */
record AccountProbe(List<String> users, List<String> groups, List<String> shells, Optional<String> homes)
        implements Observation<String> {
    // Each source is asked by itself, because the first would hide the others. One that repeats the local file, as
    // "compat" does, is no directory. The second field may be a password's hash.
    private static final String SCRIPT = """
            database() {
              name=$1; shift
              echo "== $name"; cut -d: -f1,3- "/etc/$name" || exit
              echo "== directory $name"
              [ $# = 0 ] || for source in $(sed -n "s/#.*//; s/\\[[^]]*]//g; s/^ *$name *://p" /etc/nsswitch.conf); do
                [ "$source" = files ] || getent -s "$source" -- "$name" "$@"
              done | grep -vxFf "/etc/$name" | cut -d: -f1,3-
            }
            database passwd {}
            database group {}
            echo '== ledger'; [ ! -e {} ] || cat {} || exit
            echo; echo '== subordinate'; grep -hs . /etc/subuid /etc/subgid
            echo '== closed'; awk -F: -v day={} '$8 == day { print $1 }' /etc/shadow
            echo '== deployer'; echo "${SUDO_USER:-$(id -un)}"
            echo '== missing shells'; for shell in {}; do [ -x "$shell" ] || echo "$shell"; done
            echo '== homes'; for folder in {}; do find "$folder/" -mindepth 1 -maxdepth 1 -type d -printf '%U:%p\\n'; done
            exit 0""";

    @Override
    public Shell script() {
        return Shell.script(
                SCRIPT,
                users,
                groups,
                Ledger.FILE,
                Ledger.FILE,
                AccountCommands.CLOSED_ON.toEpochDay(),
                shells,
                homes.stream().toList());
    }

    @Override
    public String parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot read the accounts: " + reply.complaint());
        return reply.stdout();
    }
}
