package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Wait;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The probes of {@code wait_for}. One with a regular expression prints the lines of the first match. */
final class Probes {
    // sh cannot open a socket, but bash can. A server need not end its greeting with a newline, nor hang up after it.
    private static final String CONNECT = """
            exec 3<>"/dev/tcp/$1/$2" || exit
            [ $# = 3 ] || exit 0
            while IFS= read -r -d '' -t 0.2 part <&3; status=$?; seen+=$part; ! printf %s "$seen" | grep -aPzoe "$3"; do
              [ $status != 1 ] || exit 1
            done""";

    static final List<String> TCP_STATES =
            List.of("ESTABLISHED", "FIN_WAIT1", "FIN_WAIT2", "SYN_RECV", "SYN_SENT", "TIME_WAIT");

    private Probes() {}

    static Shell file(HostPath path, Optional<String> regex) {
        return regex.map(pattern -> Shell.script(
                        "{}\nLC_ALL=C grep -saPzoe {} -- {} | head -z -n 1 | tr -d '\\0' | grep -a ''",
                        usable(pattern),
                        wholeLines(pattern),
                        path))
                .orElse(Shell.script("[ -e {} ]", path));
    }

    static Shell port(String host, long port, long seconds, Optional<String> regex) {
        return Shell.script(
                """
                command -v bash >/dev/null || { echo 'waiting for a port needs bash on the host' >&2; exit {}; }
                {}
                LC_ALL=C timeout {} bash -c {} bash {} {} {} 2>/dev/null""",
                Wait.HOPELESS,
                regex.map(Probes::usable).orElse(Shell.of(":")),
                seconds,
                CONNECT,
                host,
                port,
                regex.map(Probes::wholeLines).stream().toList());
    }

    /** Succeeds if the port has no connection in one of the states, but from the excluded hosts. */
    static Shell drained(String host, long port, List<String> states, List<String> excluded) {
        if (states.isEmpty() || !TCP_STATES.containsAll(states)) {
            throw new HostFailure("'active_connection_states' must list some of " + String.join(", ", TCP_STATES));
        }
        Shell list = Shell.of("ss", "-Htn");
        for (String state : states) {
            list = list.arg("state").arg(state.toLowerCase(Locale.ROOT).replaceAll("_|(?=\\d)", "-"));
        }
        list = list.args(List.of("sport", "=", ":" + port));
        if (!host.equals("0.0.0.0") && !host.equals("::")) list = list.args(List.of("and", "src", address(host)));
        for (String other : excluded) list = list.args(List.of("and", "not", "dst", address(other)));
        return Shell.script("""
                PATH=$PATH:/usr/sbin:/sbin
                command -v ss >/dev/null || { echo 'state: drained needs ss on the host; install iproute2' >&2; exit {}; }
                found=$({}) || exit {}
                [ -z "$found" ]""", Wait.HOPELESS, list, Wait.HOPELESS);
    }

    private static String address(String host) {
        return host.contains(":") ? "[" + host + "]" : host;
    }

    static Shell opposite(Shell probe) {
        return Shell.script(
                "( {} ) >/dev/null; case $? in 0) exit 1 ;; {}) exit {} ;; esac", probe, Wait.HOPELESS, Wait.HOPELESS);
    }

    private static Shell usable(String regex) {
        return Shell.script("LC_ALL=C grep -Pe {} </dev/null; [ $? = 1 ] || exit {}", wholeLines(regex), Wait.HOPELESS);
    }

    /** grep would take a newline to separate two patterns. */
    private static String wholeLines(String regex) {
        return "(?m)^.*?(?:" + regex.replace("\n", "\\n") + ").*\\n?";
    }
}
