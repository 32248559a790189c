package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.api.Result;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FindModuleTest extends FileModuleFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            recurse: false                                  | a.conf b+.log
            hidden: true, patterns: '*.conf'                | .h.conf a.conf
            recurse: true, patterns: '?.conf'               | a.conf d/c.conf d/e/f.conf
            recurse: true, depth: 2, excludes: '[!c]*'      | d/c.conf
            patterns: 'b+.*,nothing'                        | b+.log
            use_regex: true, patterns: ['b\\+', conf]       | b+.log
            file_type: any, size: '-10'                     | a.conf d l
            file_type: link                                 | l
            size: 2k                                        | b+.log
            age: 2w                                         | b+.log
            age: -1h                                        | a.conf
            contains: two                                   | a.conf
            contains: 'e\\nt', read_whole_file: true        | a.conf
            recurse: true, follow: true, patterns: 'f*'     | d/e/f.conf l/e/f.conf
            recurse: true, follow: true, depth: 2, size: -1 | d/c.conf l/c.conf
            recurse: true, patterns: '*.conf', limit: 2     | a.conf d/c.conf
            mode: 'u=rw,g=r'                                | b+.log
            mode: '0007', exact_mode: false                 | a.conf
            """)
    void finds(String criteria, String names) {
        shell("""
                mkdir -p d/e; touch .h.conf d/c.conf d/e/f.conf; ln -s d l
                printf 'one\\ntwo' >a.conf; truncate -s 2048 b+.log; touch -d '15 days ago' b+.log; chmod 640 b+.log""");
        Result result = run("find", "paths: ROOT, " + criteria);
        List<String> found = new ArrayList<>();
        for (int i = 0; i < Integer.parseInt(field(result, "matched")); i++) {
            found.add(field(result, "files." + i + ".path").replace("ROOT/", ""));
        }
        assertThat(String.join(" ", found)).isEqualTo(names);
    }

    @Test
    void warnsOfWhatIsNoDirectory() {
        Result result = run("find", "paths: [ROOT/none]");
        assertThat(field(result, "skipped_paths")).contains("ROOT/none is not a directory");
        assertThat(result.directives()).hasSize(1);
        assertThat(leavesAlone("find", "paths: [ROOT, ROOT/none]")).isEqualTo(1);
    }

    @Test
    void aCircleOfLinksEnds() {
        shell("mkdir d; touch d/f; ln -s .. d/up; ln -s . d/self");
        assertThat(field(run("find", "paths: ROOT, recurse: true, follow: true, depth: 2"), "matched"))
                .isEqualTo("1");
        assertThat(field(run("find", "paths: ROOT, recurse: true, follow: true"), "files"))
                .contains("ROOT/d/f")
                .doesNotContain("self/self", "up/");
    }

    @Test
    void givesChecksumsOfFilesOnly() {
        shell("printf abc >f; mkdir g");
        Result result = run("find", "paths: ROOT, file_type: any, get_checksum: true, checksum_algorithm: md5");
        assertThat(field(result, "files.0.checksum")).isEqualTo("900150983cd24fb0d6963f7d28e17f72");
        assertThat(field(result, "files.1")).doesNotContain("checksum");
    }
}
