package hpcplay.module.hpc.doctor;

import hpcplay.host.Host;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The places that the daemons write to. */
final class Folders {
    /** Each prints what the account cannot write. Root may be squashed on shared storage, so they ask as that account. */
    private static final String OWNERS = """
            as_slurm() { briefly runuser --user={} -- "$@"; }
            state() {
              as_slurm test -w "$1" || { echo "$1"; return; }
              as_slurm find "$1" -maxdepth 1 ! -name lost+found ! -writable
            }
            log() {
              if [ -e "$1" ]; then as_slurm test -w "$1" || echo "$1"; fi
              case ${1%/*} in *slurm*) ;; *) [ ! -e "$1" ] || return ;; esac
              as_slurm test -w "${1%/*}" || echo "${1%/*}"
            }
            cd /
            echo '== closed'""";

    private Folders() {}

    static List<Finding> onController(Host host, SlurmConf config, Mounts mounts) {
        List<Shell> lines = new ArrayList<>(List.of(Shell.script(OWNERS, config.user())));
        if (mounts.answersFor(config.stateFolder())) lines.add(Shell.of("state", config.stateFolder()));
        config.setting("SlurmctldLogFile")
                .filter(mounts::answersFor)
                .ifPresent(file -> lines.add(Shell.of("log", file)));
        List<String> closed = host.observe(new Probe(Shell.lines(lines))).lines("closed");
        if (closed.isEmpty()) return List.of();
        return List.of(new Finding(
                "owners",
                "The account %s cannot write %s, so the controller cannot save its jobs or its log, or start again."
                        .formatted(config.user(), String.join(", ", closed)),
                "Create what is missing, and run 'chown -R %s: %s'."
                        .formatted(config.user(), String.join(" ", closed))));
    }

    /** slurmd is root, so any owner will do but one who could replace the jobs' scripts. */
    static List<Finding> onWorker(Host host, SlurmConf config, Mounts mounts, String name) {
        List<String> folders = Stream.concat(
                        Stream.of(config.spoolFolder()),
                        config.setting("SlurmdLogFile").map(file -> file.replaceFirst("/[^/]*$", "")).stream())
                .map(folder -> folder.replaceAll("%[nh]", Matcher.quoteReplacement(name)))
                .filter(mounts::answersFor)
                .toList();
        Report owners = host.observe(new Probe(Shell.script("""
                echo '== owners'
                for folder in {}; do briefly stat -L -c '%U %n' -- "$folder" || echo "- $folder"; done""", folders)));
        return owners.lines("owners").stream()
                .map(line -> line.split(" ", 2))
                .filter(found -> !found[0].equals("root") && !found[0].equals(config.user()))
                .map(found -> new Finding(
                        "owners",
                        found[1] + (found[0].equals("-") ? " is missing" : " belongs to " + found[0])
                                + ", and slurmd keeps jobs' scripts or its log there.",
                        "Run 'install -d -o %s %s'.".formatted(config.user(), found[1])))
                .toList();
    }

    /** What two controllers see alike if they share their state. Empty if the folder has none, or does not answer. */
    static String stateStamp(Host host, SlurmConf config) {
        Shell stamp = Shell.script(
                "cd /; echo '== stamp'; briefly runuser --user={} -- stat -c '%i %y' -- {}",
                config.user(), config.stateFolder() + "/clustername");
        return host.observe(new Probe(stamp)).text("stamp").replaceFirst("^(\\S+) .*:(\\d\\d)\\.(\\d+) .*", "$1 $2.$3");
    }
}
