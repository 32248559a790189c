package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import org.junit.jupiter.api.Test;

class TempfileModuleTest extends FileModuleFixture {
    @Test
    void makesANewPrivateOneEachTime() {
        Result file = run("tempfile", "path: ROOT, prefix: 'a b.', suffix: .conf");
        run("tempfile", "path: ROOT, prefix: 'a b.', suffix: .conf");
        run("tempfile", "path: ROOT, state: directory");
        assertThat(field(file, "path")).matches("ROOT/a b\\.\\w{8}\\.conf");
        assertThat(tree(".").stream().map(entry -> entry.replaceFirst("\\.\\w{8}", ".X")))
                .containsExactly("a b.X.conf f 600", "a b.X.conf f 600", "ansible.X d 700");
    }

    @Test
    void laterTasksOfADryRunSeeIt() {
        Prediction prediction = new Prediction();
        Result made = run(prediction.over(live()), "tempfile", "path: ROOT, state: directory")
                .result();
        String inside = "dest: " + field(made, "path") + "/file, content: x";
        assertThat(run(prediction.over(live()), "copy", inside).result().changed())
                .isTrue();
        assertThat(tree(".")).isEmpty();
    }

    @Test
    void needsItsDirectory() {
        assertThat(fails("tempfile", "path: ROOT/none")).hasMessageContaining("does not exist");
    }
}
