package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.Report;
import java.util.List;
import java.util.Optional;

/** The state of a worker's NVIDIA cards and their driver. */
record Driver(Report report, NvidiaSmi.Found found) {
    private static final String SECURE_BOOT = "Secure Boot is on, so the kernel loads the driver only once its key is"
            + " enrolled: run 'mokutil --import %s', reboot, and confirm at the console."
            + " Or turn Secure Boot off in the firmware";

    /** Display and 3D controllers, but for those that are set aside for virtual machines. */
    List<String> cards() {
        return report.lines("nvidia pci").stream()
                .filter(card -> card.matches(".*\\bPCI_CLASS=30[02]00\\b.*") && !card.contains("DRIVER=vfio-pci"))
                .toList();
    }

    /** nvidia-smi also fails for lesser reasons, such as a damaged infoROM, after it has described every GPU. */
    boolean working() {
        return found.attached() > 0 && status().isPresent();
    }

    /** Whether jobs may be using it, even if nvidia-smi fails for now. */
    boolean inUse() {
        return working() || (loaded() && report.has("nvidia-smi"));
    }

    /** Empty if nvidia-smi does not tell. */
    String version() {
        return report.find(GpuProbe.QUERY, "^\\s*(?:Driver|KMD) Version\\s*: (\\d[\\d.]*)")
                .orElse("");
    }

    /** Whether a card is held by nouveau, or by an older driver than the installed one. */
    boolean needsReboot() {
        return nouveau() || complaint().contains("version mismatch");
    }

    /** Why some GPUs cannot be detected, with the way out; empty if all can. */
    String problem(boolean driverWanted) {
        if (working()) {
            if (cards().size() <= found.attached()) return String.join("; ", found.unusable());
            return "the driver serves %d of the %d NVIDIA cards".formatted(found.attached(), cards().size());
        }
        if (!report.has("nvidia-smi")) {
            if (cards().isEmpty()) return "";
            return driverWanted
                    ? "the NVIDIA driver is not installed yet"
                    : "there is an NVIDIA card but no nvidia-smi; set nvidia_driver: true, or slurm_gres: [] to do without";
        }
        if (status().isEmpty())
            return "nvidia-smi does not answer; a reboot may help, or a higher slurm_gpu_wait_seconds";
        // One system image may serve nodes with and without cards.
        if (cards().isEmpty()) return "";
        if (nouveau()) {
            return "nouveau holds the card; "
                    + (driverWanted ? "it goes at the next reboot" : "nvidia_driver: true turns it off");
        }
        String failure = "nvidia-smi says \"" + complaint() + "\"";
        return secureBoot() && !loaded() ? failure + ". " + SECURE_BOOT.formatted(signingKey()) : failure;
    }

    /** Ubuntu's DKMS keeps its key in a place of its own. */
    private String signingKey() {
        return report.find("signing key", "^(/.*)").orElse("/var/lib/dkms/mok.pub");
    }

    private boolean secureBoot() {
        return report.text("secure boot").strip().equals("1");
    }

    private boolean nouveau() {
        return cards().stream().anyMatch(card -> card.contains("DRIVER=nouveau"));
    }

    private boolean loaded() {
        return cards().stream().anyMatch(card -> card.contains("DRIVER=nvidia"));
    }

    private Optional<String> status() {
        return report.find(GpuProbe.QUERY, "^exit status (\\d+)$");
    }

    private String complaint() {
        return report.lines(GpuProbe.QUERY).stream().findFirst().orElse("").strip();
    }
}
