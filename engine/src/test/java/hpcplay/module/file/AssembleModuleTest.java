package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AssembleModuleTest extends FileModuleFixture {
    @ParameterizedTest
    @ValueSource(strings = {"src: ROOT/parts", "src: parts, remote_src: false"})
    void joinsFragmentsInTheOrderOfTheirNames(String source) {
        shell("mkdir -p parts/sub.conf; cd parts; printf b >9.conf; printf a >10.conf; echo h >.h.conf; echo o >other");
        String arguments = source + ", dest: ROOT/f, delimiter: '#', ignore_hidden: true, regexp: conf$, mode: '0640'";
        changes("assemble", arguments);
        leavesAlone("assemble", arguments);
        assertThat(read("f")).isEqualTo("a\n#\nb");
        assertThat(tree(".")).contains("f f 640");
    }

    @Test
    void aSecretFragmentMakesTheWholeSecret() {
        shell("mkdir parts; echo key >parts/a; chmod 600 parts/a");
        assertThat(field(changes("assemble", "src: ROOT/parts, dest: ROOT/f"), "checksum"))
                .isEqualTo(Value.Secret.MASK);
        assertThat(fails("assemble", "src: ROOT/none, dest: ROOT/f").missingPrerequisite())
                .isTrue();
    }
}
