package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** What a host has that all its shares depend on. It touches no mount. */
record HostProbe(String exportsFile) implements Observation<Report> {
    private static final String SCRIPT = """
            echo '== account'; getent passwd "${SUDO_USER:-$(id -un)}"
            echo '== accounts'; cat /etc/passwd
            echo '== container'; systemd-detect-virt --quiet --container && echo yes
            echo '== file systems'; cut -f 2 /proc/filesystems
            echo '== helpers'; printf '%s\\n' /sbin/mount.* /usr/sbin/mount.*
            echo '== fstab'; cat /etc/fstab; echo
            echo '== exports'; grep -o '^/[^ ]*' {}
            echo '== mounts'; cat /proc/self/mountinfo""";

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, exportsFile);
    }

    @Override
    public Report parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot list the mounts: " + reply.complaint());
        return Report.parse(reply.stdout());
    }
}
