package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.system.KernelArgument;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * The kernel arguments that GRUB is set up with, where its configuration is generated from /etc/default/grub.
 *
 * @param generator the program that does so
 * @param dropIns whether that also reads /etc/default/grub.d
 */
record GrubSettings(String generator, String configuration, boolean dropIns)
        implements Observation<GrubSettings.Found> {
    static final GrubSettings DEBIAN = new GrubSettings("update-grub", "/boot/grub/grub.cfg", true);
    static final GrubSettings SUSE = new GrubSettings("grub2-mkconfig", "/boot/grub2/grub.cfg", false);

    /**
     * What the settings ask for, and what was last made of them.
     *
     * @param generated whether the boot configuration exists
     * @param entry the arguments of its first entry; empty if it has no kernel
     */
    record Found(List<KernelArgument> settings, boolean generated, Optional<List<KernelArgument>> entry) {
        boolean entryMeets(KernelRequest request) {
            return entry.map(request::isMetBy).orElse(true);
        }
    }

    @Override
    public Shell script() {
        // The settings are shell code, and are read in the order in which grub-mkconfig reads them.
        return Shell.script(
                """
                command -v {} >/dev/null || { echo {} >&2; exit 1; }
                for file in /etc/default/grub {}; do [ ! -e "$file" ] || . "$file" >/dev/null; done
                printf '%s %s\\0' "${GRUB_CMDLINE_LINUX-}" "${GRUB_CMDLINE_LINUX_DEFAULT-}"
                file={}
                [ -e $file ] || exit 0
                printf '\\0'
                sed -n '/^### BEGIN .*10_linux/,/^### END/ { s/^[[:space:]]*linux[a-z0-9]*[[:space:]]*\\/[^[:space:]]*/ /p; T; q; }' $file
                """,
                generator,
                "this host has no GRUB: " + generator + " is not installed",
                Shell.script(dropIns ? "/etc/default/grub.d/*.cfg" : ""),
                configuration);
    }

    @Override
    public Found parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing(reply.complaint());
        String[] parts = reply.stdout().split("\0", -1);
        boolean generated = parts.length == 3;
        Optional<String> entry = Optional.of(generated ? parts[2] : "").filter(line -> !line.isEmpty());
        return new Found(KernelArgument.parseAll(parts[0]), generated, entry.map(KernelArgument::parseAll));
    }
}
