package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ReadingModulesTest extends FileModuleFixture {
    @Test
    void statTellsOfFilesAndLinks() {
        shell("printf abc >f; chmod 4750 f; touch -d @86400.5 f; ln -s f l");
        Result file = run("stat", "path: ROOT/l, follow: true, checksum_algorithm: md5, get_mime: false");
        assertThat(List.of("path", "isreg", "mode", "isuid", "wgrp", "size", "mtime", "executable", "checksum"))
                .map(name -> field(file, "stat." + name))
                .containsExactly(
                        "ROOT/l",
                        "True",
                        "4750",
                        "True",
                        "False",
                        "3",
                        "86400.5",
                        "True",
                        "900150983cd24fb0d6963f7d28e17f72");
        Result link = run("stat", "path: ROOT/l");
        assertThat(List.of("islnk", "lnk_target", "lnk_source"))
                .map(name -> field(link, "stat." + name))
                .containsExactly("True", "f", "ROOT/f");
        assertThat(field(run("stat", "path: ROOT/f/below"), "stat")).isEqualTo("{'exists': False}");
        assertThat(leavesAlone("stat", "path: ROOT/l, follow: true")).isEqualTo(1);
    }

    @Test
    void aLastSlashFollowsALink() {
        shell("mkdir d; ln -s d l");
        assertThat(field(run("stat", "path: ROOT/l/"), "stat.isdir")).isEqualTo("True");
    }

    @Test
    void aLoopOfLinksEndsAtItself() {
        shell("ln -s loop/below loop");
        assertThat(field(run("stat", "path: ROOT/loop"), "stat.lnk_source")).isEqualTo("ROOT/loop");
        assertThat(fails("slurp", "src: ROOT/loop")).hasMessageContaining("is a link");
    }

    @Test
    void slurpReturnsAnyBytes() {
        shell("printf '\\377\\000\\n' >f");
        assertThat(field(run("slurp", "src: ROOT/f"), "content")).isEqualTo("/wAK");
        assertThat(fails("slurp", "src: ROOT/none").missingPrerequisite()).isTrue();
    }

    @Test
    void whatOnlyItsOwnerMayReadIsSecret() {
        shell("printf abc >key; chmod 400 key");
        assertThat(run("slurp", "src: ROOT/key").get("content")).contains(new Value.Secret(Value.of("YWJj")));
        assertThat(field(run("stat", "path: ROOT/key"), "stat.checksum")).isEqualTo(Value.Secret.MASK);
        assertThat(field(run("copy", "src: ROOT/key, dest: ROOT/twin, remote_src: true"), "checksum"))
                .isEqualTo(Value.Secret.MASK);
    }

    @Test
    void statTellsOfBlocksAndDevices() {
        shell("head -c 9000 /dev/urandom >f");
        Result file = run("stat", "path: ROOT/f");
        assertThat(field(file, "stat.blocks") + " " + field(file, "stat.block_size"))
                .isEqualTo(shell("stat --printf '%b %o' f"));
        assertThat(field(run("stat", "path: /dev/null"), "stat.device_type")).isEqualTo("259");
    }

    @Test
    void aDryRunCannotKnowThePredictedFilesType() {
        Machine dry = new Prediction().over(live());
        run(dry, "copy", "content: x, dest: ROOT/f");
        Value.Dict stat = (Value.Dict)
                run(dry, "stat", "path: ROOT/f").result().get("stat").orElseThrow();
        assertThat(stat.get("mimetype")).contains(Value.UNKNOWN);
        assertThat(stat.get("exists")).contains(Value.TRUE);
    }
}
