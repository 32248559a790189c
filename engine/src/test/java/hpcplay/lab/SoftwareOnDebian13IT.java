package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("lab")
@Tag("slow")
class SoftwareOnDebian13IT extends SoftwareStory {
    SoftwareOnDebian13IT() {
        super(Cluster.DEBIAN_13);
    }

    /** Needs micromamba, since Debian has no Apptainer. */
    @Test
    @Order(10)
    void anOrdinaryUserRunsApptainerFromTheSitesPackage() {
        project().program("sh", "-ec", """
                        micromamba create -q -y -p "$PWD/apptainer/usr/lib/apptainer" -c conda-forge apptainer
                        cd apptainer/usr/lib/apptainer; rm -rf include lib/cni""").exited(0);
        project().write("apptainer/usr/bin/apptainer", """
                #!/bin/sh
                PATH=/usr/lib/apptainer/bin:$PATH exec /usr/lib/apptainer/bin/apptainer "$@"
                """);
        String variables = "container_runtime=apptainer container_runtime_package=" + pack("apptainer");
        runtimeOnNode02(variables, "--dry-run").succeeded();
        assertThat(lab().root("node02", "find /usr/bin /var/cache -name 'apptainer*'"))
                .isEmpty();
        runtimeOnNode02(variables).succeeded();
        runtimeOnNode02(variables).changedNothing();

        // A real machine has this device, through which Apptainer mounts the image.
        lab().root("node02", "mknod -m 666 /dev/fuse c 10 229");
        makeImage();
        assertThat(work("""
                        mkdir tree; tar -C tree -xf image.tar; echo inside >tree/where
                        export XDG_RUNTIME_DIR=/run/user/absent
                        srun -Q -w node02 apptainer --silent build tiny.sif tree
                        srun -Q -w node02 apptainer --silent exec tiny.sif /bin/sh -c '/bin/cat /where >$TMPDIR/copy; /bin/cat $TMPDIR/copy'
                        """)).endsWith("inside");
    }
}
