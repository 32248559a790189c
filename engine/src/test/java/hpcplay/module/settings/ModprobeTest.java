package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Machine;
import hpcplay.host.WriteFile;
import hpcplay.host.file.HostPath;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel is canned, and the files lie in a temporary folder. */
class ModprobeTest {
    @TempDir
    Path etc;

    private final CannedHost host = new CannedHost()
            .says(ModprobeModule.Loaded.class::isInstance, CannedHost.reply(1, ""))
            .says(ModprobeModule.Obstacle.class::isInstance, CannedHost.reply(1, "Module not found"))
            .says(new ModprobeModule.Obstacle("ib-core"), "")
            .says(new ModprobeModule.Loaded("nouveau"), "");

    @Test
    void loadsOnceUnderEitherSpelling() {
        ModuleDriver.Run run = host.run("modprobe", "{name: ib-core, params: 'a=1 b=\"$x y\"'}");
        assertThat(run.result().changed()).isTrue();
        assertThat(run.changes().get(0).script().body()).endsWith("modprobe ib-core a=1 'b=$x y'");
        assertThat(host.run("modprobe", "{name: ib_core}").changes()).isEmpty();
    }

    @Test
    void unloadsOnce() {
        assertThat(host.notes("modprobe", "{name: nouveau, state: absent}")).containsExactly("module nouveau: unload");
        assertThat(host.run("modprobe", "{name: nouveau, state: absent}").changes())
                .isEmpty();
    }

    @Test
    void failsOnWhatItCannotLoad() {
        assertThat(LocalHost.fields(host.run("modprobe", "{name: nvidia}").result()))
                .containsEntry("failed", "True")
                .containsEntry("msg", "Module not found");
        assertThatThrownBy(() -> host.run("modprobe", "{name: a, params: '-r b'}"))
                .hasMessageContaining("name=value words");
        host.says(new ModprobeModule.Loaded("a")::equals, CannedHost.reply(127, ""));
        assertThatThrownBy(() -> host.run("modprobe", "{name: a}")).hasMessageContaining("install kmod");
    }

    @Test
    void keepsOtherLinesOfTheFiles() throws IOException {
        Files.createDirectory(etc.resolve("modules-load.d"));
        Path folder = Files.createDirectory(etc.resolve("modprobe.d"));
        Files.writeString(folder.resolve("site.conf"), "options m a=1 # old\r\noptions mm a=1\n");
        Files.writeString(folder.resolve("m.conf"), "options m b=1\nsoftdep m pre: n");

        assertThat(written(files -> files.enable("a=2 c='x y'")))
                .containsExactly(
                        "m.conf: m\n",
                        "site.conf: #options m a=1 # old\r\noptions mm a=1\n",
                        "m.conf: softdep m pre: n\noptions m a=2\noptions m c=\"x y\"\n");
        assertThat(written(files -> files.enable("c='x y' a=2"))).isEmpty();
        assertThat(written(ModuleFiles::disable))
                .containsExactly("m.conf: #m\n", "m.conf: softdep m pre: n\n#options m a=2\n#options m c=\"x y\"\n");
        assertThat(etc.resolve("modules-load.d")).isEmptyDirectory();
    }

    private List<String> written(Consumer<ModuleFiles> edit) {
        Machine machine = (Machine) host.predicted();
        Plan plan = new Plan(new Arguments(ModuleSpec.of("test", ""), Map.of()), machine);
        edit.accept(new ModuleFiles(HostPath.of(etc.toString()), "m", plan, machine));
        if (!(plan.finish(Result.ok()) instanceof Step.Apply apply)) return List.of();
        apply.changes().forEach(machine::apply);
        return apply.changes().stream()
                .map(WriteFile.class::cast)
                .map(write -> write.path().name() + ": " + write.content().text())
                .toList();
    }
}
