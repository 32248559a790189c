package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.JobsModule;
import hpcplay.transport.Shell;
import java.util.List;

/** The part of a worker's survey that looks at its GPUs. It needs no root. */
final class GpuProbe {
    static final String QUERY = "nvidia-smi -q";
    static final String LIST = "nvidia-smi -L";
    static final String CAPABILITIES = "mig capabilities";

    // A process that hangs in the driver cannot be killed, so it is left behind, and only its reader is waited for.
    private static final String SCRIPT = """
            patience={}
            ask_driver() {
              ( (timeout -s KILL $((patience + 1)) nvidia-smi "$1"; printf '\\nexit status %s\\n' $?) & ) </dev/null 2>&1 3>&- |
                timeout "$patience" cat
            }
            echo '== nvidia pci'
            grep -ls '^PCI_ID=10DE:' /sys/bus/pci/devices/*/uevent | while read -r card; do paste -s "$card"; done
            if command -v nvidia-smi >/dev/null; then
              answer=$(ask_driver -q)
              printf '== nvidia-smi\\nyes\\n== nvidia-smi -q\\n%s\\n' "$answer"
              case $answer in *'MIG Device'*)
                echo '== nvidia-smi -L'; ask_driver -L
                echo '== mig capabilities'; cat /proc/driver/nvidia-caps/mig-minors
              esac
            fi
            echo '== secure boot'; od -An -tu1 -j4 /sys/firmware/efi/efivars/SecureBoot-*
            echo '== signing key'; ls /var/lib/shim-signed/mok/MOK.der 2>/dev/null
            echo '== device files'
            for file in /dev/nvidia[0-9]* {}; do [ -c "$file" ] || [ -b "$file" ] && echo "$file"; done
            echo '== gres.conf'; head -n 1 /etc/slurm/gres.conf
            echo '== job steps'; {}""";

    private GpuProbe() {}

    static Shell script(List<String> declaredFiles, long seconds) {
        return Shell.script(SCRIPT, seconds, declaredFiles, JobsModule.FIND_STEPS);
    }
}
