package hpcplay.module;

import static hpcplay.module.FaultLab.FILES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a cluster with accounting and Determined while every program that it starts is watched. */
@Tag("lab")
@Tag("slow")
class SiteSecretsIT {
    private static final String SECRETS = """
            head -c 40 /etc/munge/munge.key; echo
            base64 /etc/munge/munge.key | head -c 40; echo
            sed -n 's/^StoragePass=//p' /etc/slurm/slurmdbd.conf
            sed -n 's/.*password: //p' /etc/determined/master.yaml.hpcplay | tr -d "'\\\"\"""";

    @Test
    void theClustersSecretsAreInNoArgumentOutputRecordOrScript(@TempDir Path folder) {
        try (FaultLab lab = FaultLab.up("site-secrets", folder)) {
            lab.cluster()
                    .inventory(
                            folder, "[head]\nnode01\n[workers]\nnode01\n[accounting]\nnode01\n[determined]\nnode01\n");
            lab.root("sh " + FILES + "watch.sh");
            String seen = site(lab, "first") + site(lab, "second") + lab.root("cat /run/started");
            assertThat(List.of("\"munge\"", "\"psql\"", "/mariadb\"")).allMatch(seen::contains);

            List<String> secrets = lab.root(SECRETS).lines().toList();
            assertThat(secrets).hasSize(5).allMatch(secret -> secret.length() >= 24);
            for (String secret : secrets) {
                assertThat(seen.lines().filter(line -> line.contains(secret))).isEmpty();
                lab.cluster()
                        .run("grep", "-rlF", "-e", secret, folder.toString(), System.getenv("HPCPLAY_STATE"))
                        .exited(1);
            }
        }
    }

    private static String site(FaultLab lab, String scripts) {
        String settings = "ansible_user=root determined_allow_unsupported=true lmod_enabled=false";
        String kept = lab.folder().resolve(scripts).toString();
        return lab.play(Path.of("playbooks/site.yml"), "-vvvv", "--diff", "--save-scripts", kept, "-e", settings)
                .succeeded()
                .output();
    }
}
