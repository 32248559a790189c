package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** What the SELinux modules share. */
public final class Selinux {
    static final Parameter<Boolean> IGNORE_STATE =
            Parameters.flag("ignore_selinux_state", "Edit the stored policy even while SELinux is off.");

    /** Sets {@code $policy} to the name of the policy in use. */
    static final Shell POLICY = Shell.script("""
            export LC_ALL=C PATH="$PATH:/usr/sbin:/sbin"
            policy=$(sed -n 's/^ *SELINUXTYPE= *\\([^ ]*\\).*/\\1/p' /etc/selinux/config) || exit""");

    public record Enabled() implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.script("[ -e /sys/fs/selinux/enforce ]");
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.succeeded();
        }
    }

    private Selinux() {}

    /** Whether it is on. Unless the task allows otherwise, it must be. */
    static boolean isOn(Arguments arguments, Host host) {
        boolean on = host.observe(new Enabled());
        if (on || arguments.get(IGNORE_STATE)) return on;
        throw new HostFailure("SELinux is off on this host; add \"when: ansible_facts.selinux.status == 'enabled'\","
                + " or ignore_selinux_state");
    }
}
