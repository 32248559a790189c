package hpcplay.module.hpc.users;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.host.system.UserDefaults;
import hpcplay.module.CannedHost;
import hpcplay.module.hpc.Fields;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HomeTest {
    @Test
    void theHomeThatAnotherNodeMadeMeanwhileStays(@TempDir Path folder) {
        Project node = new Project(folder);
        assertThat(makeHomeWhile(node, "mkdir homes/alice; touch homes/alice/theirs")
                        .exited(0)
                        .err())
                .isEmpty();
        assertThat(node.program("find", "homes").out().lines())
                .containsExactly("homes", "homes/alice", "homes/alice/theirs");
    }

    @Test
    void anythingElseInTheWayIsAFailure(@TempDir Path folder) {
        assertThat(makeHomeWhile(new Project(folder), "touch homes/alice")
                        .exited(1)
                        .err())
                .contains("homes/alice");
    }

    /** The rival acts in place of chown, the last step before the home gets its name. */
    private static Project.Ran makeHomeWhile(Project node, String rival) {
        String path = node.path("homes/alice").toString();
        Home home = Home.from(Fields.of(
                "name", "alice", "uid", 2001L, "gid", 2001L, "path", path, "create", true, "keys", List.of()));
        String script =
                home.make(new UserDefaults().parse(CannedHost.reply(0, ""))).text();
        return node.program("sh", "-c", "chown() { " + rival + "; }\n" + script);
    }
}
