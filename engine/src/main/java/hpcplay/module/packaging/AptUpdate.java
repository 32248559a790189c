package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.List;

/** The refresh of apt's index, with the options of one task. */
record AptUpdate(Arguments arguments) {
    private static final Parameter<Long> TRIES = Parameter.integer(
                    "update_cache_retries", "How often to try a refresh.")
            .orElse(5L);
    private static final Parameter<Long> LONGEST_PAUSE = Parameter.integer(
                    "update_cache_retry_max_delay", "The most seconds between tries; the pause doubles from one.")
            .orElse(12L);
    static final List<Parameter<?>> PARAMETERS = List.of(TRIES, LONGEST_PAUSE);

    // apt waits for dpkg's lock, but not for that of its lists. It leaves the folder's time alone if nothing is new.
    private static final String SCRIPT = """
            left={} tries={} longest={} pause=1
            until said=$(LC_ALL=C apt-get -q -o APT::Update::Error-Mode=any update 2>&1); do
              [ $pause -le $longest ] || pause=$longest
              case $said in
                *'Could not get lock'*) left=$((left - 1)) delay=1 ;;
                *'Failed to fetch'*) tries=$((tries - 1)) delay=$pause pause=$((pause * 2)) ;;
                *) tries=0 ;;
              esac
              if [ $left -lt 0 ] || [ $tries -le 0 ]; then printf '%s\\n' "$said" >&2; exit 1; fi
              sleep "$delay"
            done
            touch {}""";

    Command command(Command.Kind kind, Host host) {
        Shell script = Shell.script(
                SCRIPT,
                arguments.get(AptGet.LOCK_TIMEOUT),
                Math.max(1, arguments.get(TRIES)),
                Math.max(0, arguments.get(LONGEST_PAUSE)),
                AptIndex.FOLDER);
        return Command.of(kind, script)
                .causing(new AptIndex(), host.observe(new AptIndex()).afterRefresh())
                .described("package index", "refresh");
    }
}
