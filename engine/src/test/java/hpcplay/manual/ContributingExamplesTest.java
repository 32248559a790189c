package hpcplay.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.host.Change;
import hpcplay.host.Machine;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.Prediction;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContributingExamplesTest {
    @TempDir
    Path folder;

    @Test
    void theModuleCompilesChangesOnceAndIsPredicted(
            @Example(page = "CONTRIBUTING.md", has = "class DefaultTarget") String source) throws Exception {
        String imports =
                "import hpcplay.host.*; import hpcplay.module.api.*; import hpcplay.transport.*; import java.util.List;\n";
        Path file = Files.writeString(folder.resolve("DefaultTargetModule.java"), imports + source);
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                file.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            TaskModule module = loader.loadClass("DefaultTargetModule")
                    .asSubclass(TaskModule.class)
                    .getConstructor()
                    .newInstance();
            Machine dryRun = new Prediction().over(new GraphicalHost());
            String arguments = "name: multi-user.target";
            assertThat(ModuleDriver.run(module, arguments, dryRun, folder).changes())
                    .singleElement()
                    .satisfies(change ->
                            assertThat(change.script().text()).isEqualTo("systemctl set-default -- multi-user.target"));
            assertThat(ModuleDriver.run(module, arguments, dryRun, folder).changes())
                    .isEmpty();
        }
    }

    @Test
    void theRoleWritesItsDefault(
            @Example(page = "CONTRIBUTING.md", has = "defaults/main.yml") String defaults,
            @Example(page = "CONTRIBUTING.md", has = "tasks/main.yml") String tasks) {
        Project project = new Project(folder)
                .write("roles/motd/defaults/main.yml", defaults)
                .write("roles/motd/tasks/main.yml", tasks.replace("/etc/motd", folder + "/motd"));
        project.play("- {hosts: n1, gather_facts: false, roles: [motd]}").exited(0);
        assertThat(project.read("motd")).isEqualTo("Welcome\n");
    }

    /** Answers as systemctl would on a desktop, and takes no change. */
    private static final class GraphicalHost implements Machine {
        @Override
        public <T> T observe(Observation<T> observation) {
            return observation.parse(new Reply(0, "graphical.target\n".getBytes(UTF_8), new byte[0], false));
        }

        @Override
        public Outcome apply(Change change) {
            throw new AssertionError("a dry run made " + change);
        }
    }
}
