package hpcplay.module.packaging;

import hpcplay.host.Command;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/**
 * Debian's policy-rc.d, whose exit status decides whether a package may start its daemons. Ours stands in for the
 * site's during one command. As an observation, this tells whether a command that was killed has left ours behind.
 */
record StartPolicy() implements Observation<Boolean> {
    /** The role "packages" looks for it too. */
    private static final String MARK = "# Put here by hpcplay for one apt task.";

    private static final Shell FUNCTIONS = Shell.script("""
            policy=/usr/sbin/policy-rc.d mark={}
            ours() { [ -f $policy ] && grep -qxF "$mark" $policy; }
            there() { [ -e "$1" ] || [ -L "$1" ]; }
            restore() {
              if ours && there $policy.hpcplay-saved; then mv -fT $policy.hpcplay-saved $policy || return
              elif ours; then rm -f $policy || return
              fi
              rm -f $policy.hpcplay-saved $policy.hpcplay-new
            }""", MARK);

    /** The command, with every request to start a daemon answered by this status. */
    static Shell around(Shell command, long status) {
        return Shell.script("""
                {}
                restore || exit
                trap restore EXIT
                trap 'exit 1' HUP INT PIPE TERM
                ! there $policy || ln -PT $policy $policy.hpcplay-saved || exit
                printf '#!/bin/sh\\n%s\\nexit %s\\n' "$mark" {} >$policy.hpcplay-new &&
                  chmod 755 $policy.hpcplay-new && mv -fT $policy.hpcplay-new $policy || exit
                {}""", FUNCTIONS, status, command);
    }

    /** The command, under the policy that was left behind, which then goes. */
    static Shell endingWith(Shell command) {
        return Shell.script("{}\ntrap restore EXIT\ntrap 'exit 1' HUP INT PIPE TERM\n{}", FUNCTIONS, command);
    }

    Command restoration() {
        return Command.of(Command.Kind.BOUNDED, Shell.script("{}\nrestore", FUNCTIONS))
                .causing(this, false)
                .described("/usr/sbin/policy-rc.d", "put back as it was before an interrupted install");
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("{}\nours", FUNCTIONS);
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
