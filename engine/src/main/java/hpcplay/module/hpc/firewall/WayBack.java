package hpcplay.module.hpc.firewall;

import hpcplay.host.Command;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.PathState;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;

/**
 * A script on the host that puts the firewall back as it was, and a timer that runs it unless hpcplay calls it off.
 * Whoever renames the folder first, the script or hpcplay, has decided.
 */
final class WayBack {
    private static final String FOLDER = "/run/hpcplay-firewall";
    private static final String TAKEN = FOLDER + ".taken";
    private static final String SCRIPT = FOLDER + "/undo";
    private static final String UNIT = "hpcplay-firewall-undo";
    private static final Shell STOP_TIMER = Shell.script("systemctl stop {} 2>/dev/null", UNIT + ".timer");

    /** Whether a run that was cut short has left the timer running. */
    record Pending() implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.of("test", "-e", SCRIPT);
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.succeeded();
        }
    }

    private WayBack() {}

    /** The last argument makes the firewall as it was, once the files are. */
    static Command prepare(List<PathState> files, long seconds, Shell restore) {
        List<Shell> keep = new ArrayList<>(List.of(Shell.of("mkdir", "-m", "700", FOLDER)));
        List<Shell> undo = new ArrayList<>(List.of(Shell.script("mv -T {} {} || exit 0", FOLDER, TAKEN)));
        for (PathState file : files) {
            String copy = "/" + file.path().name();
            if (file.exists()) keep.add(Shell.of("cp", "-a").operands(file.path(), FOLDER + copy));
            undo.add(
                    file.exists()
                            ? Shell.of("cp", "-a").operands(TAKEN + copy, file.path())
                            : Shell.of("rm", "-f").operands(file.path()));
        }
        undo.addAll(List.of(restore, Shell.of("rm", "-rf", TAKEN)));
        keep.add(Shell.script("cat >{}", SCRIPT));
        keep.add(Shell.of("systemd-run", "--quiet", "--collect", "--unit=" + UNIT, "--on-active=" + seconds)
                .args(List.of("--timer-property=AccuracySec=1", "/bin/sh", SCRIPT)));
        Shell script = Shell.lines(List.of(STOP_TIMER, Shell.of("rm", "-rf", FOLDER, TAKEN), Shell.all(keep)));
        return Command.of(Command.Kind.BOUNDED, script)
                .fed(Content.of(Shell.lines(undo).text() + "\n").payload().orElseThrow())
                .described("firewall", "go back in " + seconds + " s unless a new login succeeds");
    }

    /** Runs the command, and goes back at once if it fails. */
    static Shell guarding(Shell command) {
        return Shell.script("{} || { {}; /bin/sh {} >/dev/null; exit 1; }", command, STOP_TIMER, SCRIPT);
    }

    static Command take() {
        return Command.of(
                        Command.Kind.BOUNDED, Shell.script("{}\n[ ! -e {} ] || /bin/sh {}", STOP_TIMER, SCRIPT, SCRIPT))
                .causing(new Pending(), false)
                .described("firewall", "take back the change that no new login has confirmed");
    }

    static Command callOff() {
        Shell script = Shell.script("""
                {}
                mv -T {} {} 2>/dev/null ||
                  { echo 'the firewall went back by itself before its change was confirmed; raise firewall_undo_seconds' >&2; exit 1; }
                rm -rf {}""", STOP_TIMER, FOLDER, TAKEN, TAKEN);
        // A stored script that is run again may not have started the timer.
        return Command.of(Command.Kind.BOUNDED, script)
                .doneIf(Shell.of("test", "!", "-e", FOLDER))
                .described("firewall", "keep the change");
    }
}
