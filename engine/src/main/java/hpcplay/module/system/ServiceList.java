package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The services of systemd and the init scripts, each by its name, with Ansible's fields. */
record ServiceList() implements Observation<Map<String, Map<String, String>>> {
    private static final Pattern INIT_SCRIPT = Pattern.compile("(?m)^\\s*\\[ ([+-]) ]\\s+(.+)$");
    private static final List<String> TROUBLES = List.of("not-found", "masked", "failed");

    // A unit that is not loaded, or is an alias, shows its state only when it is asked for by name. A template has
    // none.
    private static final String SCRIPT = """
            export LC_ALL=C PATH="$PATH:/usr/sbin:/sbin"
            command -v chkconfig >/dev/null || service --status-all 2>/dev/null
            [ -d /run/systemd/system ] || exit 0
            list() { systemctl "$1" --no-pager --no-legend --plain --full --all --type service; }
            printf '\\036'; list list-units || exit
            printf '\\036'; files=$(list list-unit-files) || exit
            printf '%s\\n\\036' "$files"
            set -f --
            for name in $files; do
              case $name in *@.service) ;; *.service) set -- "$@" "$name" ;; esac
            done
            [ $# = 0 ] || systemctl is-active -- "$@"
            exit 0""";

    /** Whether a dry run has pretended to change a unit, so that the host's list is not that of the real run. */
    record Outdated() implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.of(":");
        }

        @Override
        public Boolean parse(Reply reply) {
            return false;
        }
    }

    @Override
    public Shell script() {
        return Shell.script(SCRIPT);
    }

    @Override
    public Map<String, Map<String, String>> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot list the services: " + reply.complaint());
        String[] sections = reply.stdout().split("\036", -1);
        Map<String, Map<String, String>> services = new TreeMap<>();
        INIT_SCRIPT
                .matcher(sections[0])
                .results()
                .forEach(line ->
                        add(services, line.group(2), "sysv", line.group(1).equals("+") ? "running" : "stopped"));
        if (sections.length < 4) return services;
        addLoaded(services, sections[1]);
        addFiles(services, sections[2], sections[3].lines().iterator());
        return services;
    }

    private static void addLoaded(Map<String, Map<String, String>> services, String listing) {
        for (List<String> unit : rows(listing, 4)) {
            String status = TROUBLES.stream().filter(unit::contains).findFirst().orElse(unit.get(2));
            add(services, unit.get(0), "systemd", unit.get(3).equals("running") ? "running" : "stopped")
                    .put("status", status);
        }
    }

    /** There is a state for each file but the templates. */
    private static void addFiles(Map<String, Map<String, String>> services, String listing, Iterator<String> states) {
        for (List<String> file : rows(listing, 2)) {
            String name = file.get(0);
            String state = !name.endsWith("@.service") && states.hasNext() ? states.next() : "unknown";
            Map<String, String> service =
                    Optional.ofNullable(services.get(name)).orElseGet(() -> add(services, name, "systemd", state));
            if (!TROUBLES.contains(service.getOrDefault("status", ""))) service.put("status", file.get(1));
        }
    }

    private static List<List<String>> rows(String listing, int columns) {
        return listing.lines()
                .map(line ->
                        Stream.of(line.strip().split("\\s+")).limit(columns).toList())
                .filter(row -> row.size() == columns && row.get(0).endsWith(".service"))
                .toList();
    }

    private static Map<String, String> add(
            Map<String, Map<String, String>> services, String name, String source, String state) {
        Map<String, String> service = new TreeMap<>(Map.of("name", name, "source", source, "state", state));
        services.put(name, service);
        return service;
    }
}
