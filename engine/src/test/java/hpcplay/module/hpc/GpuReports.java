package hpcplay.module.hpc;

/** Servers with NVIDIA cards. The layout and the messages are those of nvidia-smi in public reports, shortened. */
final class GpuReports {
    static final String NO_DRIVER = "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
            + " Make sure that the latest NVIDIA driver is installed and running.";

    private GpuReports() {}

    static String gpu(int bus, int minor, String model, String architecture) {
        return """
                GPU 00000000:%02X:00.0
                    Product Name                          : %s
                    Product Brand                         : Tesla
                    Product Architecture                  : %s
                    Display Mode                          : Enabled
                    Persistence Mode                      : Disabled
                    MIG Mode
                        Current                           : N/A
                        Pending                           : N/A
                    Driver Model
                        Current                           : N/A
                        Pending                           : N/A
                    GPU UUID                              : GPU-bcb96e0b-81bf-9648-8611-af34ef926ba%d
                    Minor Number                          : %d
                    ECC Mode
                        Current                           : Enabled
                        Pending                           : Enabled
                    Processes
                        GPU instance ID                   : N/A
                        Compute instance ID               : N/A
                        Process ID                        : 12769
                """.formatted(bus, model, architecture, minor, minor);
    }

    static String pascal(int minor) {
        return gpu(0x83 + minor, minor, "Tesla P40", "Pascal");
    }

    static String inMigMode(int minor, int... instances) {
        StringBuilder mig = new StringBuilder("    MIG Mode\n        Current : Enabled\n        Pending : Enabled\n");
        for (int i = 0; i < instances.length; i++) {
            mig.append("""
                        MIG Device
                            Index                             : %d
                            GPU Instance ID                   : %d
                            Compute Instance ID               : 0
                            Device Attributes
                    """.formatted(i, instances[i]));
        }
        return gpu(minor + 1, minor, "NVIDIA A100-SXM4-80GB", "Ampere")
                .replaceFirst("    MIG Mode\n.*\n.*\n", mig.toString());
    }

    /** A server whose driver works. */
    static Server with(int number, String... gpus) {
        String log = """

                ==============NVSMI LOG==============

                Timestamp                                 : Mon Nov 20 00:37:23 2023
                Driver Version                            : 535.129.03

                Attached GPUs                             : %d
                """.formatted(gpus.length);
        return saying(cards(number, gpus.length, "nvidia"), log + String.join("\n", gpus) + "\nexit status 0")
                .printing("device files", "/dev/nvidia0\n/dev/nvidia1\n/dev/nvidia2\n/dev/nvidia3");
    }

    /** Each card comes with its sound device. */
    static Server cards(int number, int count, String driver) {
        String card = (driver.isEmpty() ? "" : "DRIVER=" + driver + "\t") + "PCI_CLASS=30200\tPCI_ID=10DE:1B38\n"
                + "DRIVER=snd_hda_intel\tPCI_CLASS=40300\tPCI_ID=10DE:10EF\n";
        return Server.number(number).printing("nvidia pci", card.repeat(count));
    }

    static Server saying(Server server, String output) {
        return server.printing("nvidia-smi", "yes").printing("nvidia-smi -q", output);
    }
}
