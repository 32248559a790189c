package hpcplay.module.hpc;

import static hpcplay.module.hpc.GpuReports.NO_DRIVER;
import static hpcplay.module.hpc.GpuReports.cards;
import static hpcplay.module.hpc.GpuReports.gpu;
import static hpcplay.module.hpc.GpuReports.inMigMode;
import static hpcplay.module.hpc.GpuReports.pascal;
import static hpcplay.module.hpc.GpuReports.saying;
import static hpcplay.module.hpc.GpuReports.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GpuDetectionTest {
    @Test
    void namesDevicesByMinorNumberInTheOrderOfTheBus() {
        Server server = with(1, gpu(4, 2, "Tesla P40", "Pascal"), gpu(5, 0, "NVIDIA L4", "Ada Lovelace"), pascal(1));
        assertThat(server.node().gres().lines())
                .containsExactly(
                        "Name=gpu Type=pascal File=/dev/nvidia2",
                        "Name=gpu Type=ada_lovelace File=/dev/nvidia0",
                        "Name=gpu Type=pascal File=/dev/nvidia1");
        assertThat(server.node().gres().summary()).isEqualTo("gpu:pascal:2,gpu:ada_lovelace:1");
    }

    @Test
    void theModelIsTheTypeOnRequestOrWhereTheDriverNamesNoArchitecture() {
        assertThat(with(1, pascal(0))
                        .given("slurm_gpu_type", "model")
                        .node()
                        .gres()
                        .summary())
                .isEqualTo("gpu:tesla_p40:1");
        String old = gpu(1, 0, "Tesla K80", "x").replaceFirst(" +Product Architecture.*\n", "");
        assertThat(with(1, old, gpu(2, 1, "NVIDIA B200", "Unknown"))
                        .node()
                        .gres()
                        .summary())
                .isEqualTo("gpu:tesla_k80:1,gpu:nvidia_b200:1");
    }

    @Test
    void eachMigInstanceIsAGpuWithItsProfileAsType() {
        Server server = with(1, inMigMode(0, 1), inMigMode(1, 2, 3), pascal(2))
                .printing("nvidia-smi -L", """
                        GPU 0: NVIDIA A100-SXM4-80GB (UUID: GPU-bcb96e0b-81bf-9648-8611-af34ef926ba0)
                          MIG 4g.40gb     Device  0: (UUID: MIG-feb88891-0321-5fef-9c87-d4af3b54259e)
                        GPU 1: NVIDIA A100-SXM4-80GB (UUID: GPU-bcb96e0b-81bf-9648-8611-af34ef926ba1)
                          MIG 3g.40gb     Device  0: (UUID: MIG-a25704ba-3a06-5299-a795-fd7cf4d13973)
                          MIG 1g.10gb+me  Device  1: (UUID: MIG-50f1c4c9-1508-5e8d-bb06-d08145b22e01)""")
                .printing("mig capabilities", """
                        config 1
                        gpu0/gi1/access 12
                        gpu0/gi1/ci0/access 13
                        gpu1/gi2/access 156
                        gpu1/gi2/ci0/access 157
                        gpu1/gi3/access 165
                        gpu1/gi3/ci0/access 166""");
        assertThat(server.node().gres().lines())
                .map(line -> line.replace("/dev/nvidia-caps/nvidia-", ""))
                .containsExactly(
                        "Name=gpu Type=4g.40gb MultipleFiles=/dev/nvidia0,cap12,cap13",
                        "Name=gpu Type=3g.40gb MultipleFiles=/dev/nvidia1,cap156,cap157",
                        "Name=gpu Type=1g.10gb_me MultipleFiles=/dev/nvidia1,cap165,cap166",
                        "Name=gpu Type=pascal File=/dev/nvidia2");
    }

    static Stream<Arguments> faults() {
        String failed = NO_DRIVER + "\nexit status 9";
        return Stream.of(
                arguments(cards(1, 1, ""), "no nvidia-smi; set nvidia_driver: true"),
                arguments(cards(1, 1, "").given("nvidia_driver", true), "not installed yet"),
                arguments(saying(cards(1, 1, "nouveau"), failed), "nouveau holds the card"),
                arguments(saying(cards(1, 1, ""), failed), "couldn't communicate"),
                arguments(
                        saying(cards(1, 1, ""), failed).printing("secure boot", "   1"),
                        "mokutil --import /var/lib/dkms/mok.pub"),
                arguments(
                        saying(cards(1, 1, ""), failed)
                                .printing("secure boot", "   1")
                                .printing("signing key", "/var/lib/shim-signed/mok/MOK.der"),
                        "mokutil --import /var/lib/shim-signed/mok/MOK.der"),
                arguments(saying(cards(1, 1, "nvidia"), pascal(0)), "nvidia-smi does not answer"),
                arguments(
                        saying(
                                cards(1, 1, "nvidia"),
                                "Failed to initialize NVML: Driver/library version mismatch\nexit status 18"),
                        "version mismatch"),
                arguments(
                        saying(
                                cards(1, 2, "nvidia"),
                                "Unable to determine the device handle for GPU 0000:0B:00.0: Unknown Error\nexit status 255"),
                        "device handle for GPU 0000:0B:00.0"),
                arguments(with(1, inMigMode(0)), "in MIG mode but has no instance"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aCardThatCannotBeUsedIsExplainedAndTheNodeStillTakesJobs(Server server, String explanation) {
        Site site = Site.of(server);
        assertThat(site.notes()).singleElement().asString().contains("GPUs of node01 are not offered", explanation);
        assertThat(site.slurmConf()).noneMatch(line -> line.contains("Gres"));
        assertThat(new Fields("", site.plan().get("kept_out")).names()).isEmpty();
    }

    @Test
    void aLoadedDriverIsNotInstalledOverEvenIfItHangs() {
        assertThat(saying(cards(1, 1, "nvidia"), "")
                        .given("nvidia_driver", true)
                        .node()
                        .findings()
                        .driverDue())
                .isFalse();
        assertThat(saying(cards(1, 1, ""), NO_DRIVER + "\nexit status 9")
                        .given("nvidia_driver", true)
                        .node()
                        .findings()
                        .driverDue())
                .isTrue();
    }

    @Test
    void saysNothingWhereNoCardIsMeantForJobs() {
        assertThat(Site.of(
                                saying(Server.number(1), NO_DRIVER + "\nexit status 9"),
                                cards(2, 1, "vfio-pci"),
                                cards(3, 1, "nouveau").given("slurm_gres", List.of()))
                        .notes())
                .isEmpty();
    }

    @Test
    void aCardThatTheDriverOverlooksIsCounted() {
        Server server =
                saying(cards(1, 2, "nvidia"), pascal(0) + "exit status 0").printing("device files", "/dev/nvidia0");
        assertThat(Site.of(server).notes()).singleElement().asString().contains("serves 1 of the 2 NVIDIA cards");
        assertThat(server.node().gres().summary()).isEqualTo("gpu:pascal:1");
    }
}
