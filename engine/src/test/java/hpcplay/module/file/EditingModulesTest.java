package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.module.api.Result;
import hpcplay.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class EditingModulesTest extends FileModuleFixture {
    /** In the texts, / is a newline and ¬ a carriage return. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lineinfile  | a/b       | line: c                                          | a/b/c/
            lineinfile  | a=1/a=2/  | line: a=3, regexp: ^a=                           | a=1/a=3/
            lineinfile  | a=1/a=2/  | line: a=3, regexp: ^a=, firstmatch: true         | a=3/a=2/
            lineinfile  | a.¬/ab¬/  | line: a.c, search_string: a.                     | a.c/ab¬/
            lineinfile  | k=1/      | line: '\\1=2', regexp: '^(k)=\\d$', backrefs: true | k=2/
            lineinfile  | a/b/a     | line: x, insertafter: a                          | a/b/a/x/
            lineinfile  | a/b/a/    | line: x, insertafter: a, firstmatch: true        | a/x/b/a/
            lineinfile  | a/b/      | line: x, insertbefore: b                         | a/x/b/
            lineinfile  | a/        | line: x, insertbefore: BOF                       | x/a/
            lineinfile  | a/        | line: x, insertbefore: nowhere                   | a/x/
            lineinfile  | a/b/ab/   | regexp: ^a, state: absent                        | b/
            lineinfile  | a/ab/a    | line: a, state: absent                           | ab/
            blockinfile | a         | block: x, marker: '{mark}'                       | a/BEGIN/x/END/
            blockinfile | a/b/      | block: x, marker: '{mark}', insertafter: a       | a/BEGIN/x/END/b/
            blockinfile | a/b/c/    | block: x, marker: '{mark}', insertafter: '(?m)a\\nb' | a/b/BEGIN/x/END/c/
            blockinfile | a/b/      | block: x, marker: '{mark}', insertbefore: b, prepend_newline: yes, append_newline: yes | a//BEGIN/x/END//b/
            blockinfile | BEGIN/o/END/z | block: x, marker: '{mark}', insertafter: z   | BEGIN/x/END/z
            blockinfile | a/BEGIN/o/END | marker: '{mark}'                             | a/
            blockinfile | a/BEGIN/o/END/b/ | block: x, marker: '{mark}', state: absent | a/b/
            replace     | a=0/b=0/  | regexp: '^(\\w)=0$', replace: '\\g<1>=1'         | a=1/b=1/
            replace     | x/A/x/B/x | regexp: x, replace: z, after: A, before: B       | x/A/z/B/x
            replace     | x/B/x/B/x | regexp: x, before: B                             | /B//B/x
            """)
    void edits(String module, String before, String arguments, String after) {
        write("f", unfold(before));
        converges(module, "path: ROOT/f, " + arguments);
        assertThat(read("f")).isEqualTo(unfold(after));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lineinfile  | line: b, insertbefore: BOF
            lineinfile  | line: b, regexp: nowhere
            lineinfile  | line: x, regexp: nowhere, backrefs: true
            blockinfile | state: absent
            replace     | regexp: a, after: nowhere
            replace     | regexp: a, replace: a
            """)
    void hasNothingToDo(String module, String arguments) {
        write("f", "a\nb\n");
        assertThat(leavesAlone(module, "path: ROOT/f, " + arguments)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lineinfile  | path: ROOT/f                                         | needs 'line'
            lineinfile  | path: ROOT/f, state: absent                          | needs 'line', 'regexp' or
            lineinfile  | path: ROOT/f, line: x, regexp: (                     | not a valid regular expression
            lineinfile  | path: ROOT/f, line: '\\2', regexp: a, backrefs: true | no group '2'
            lineinfile  | path: ROOT/f, line: x, validate: false %s            | failed to validate
            blockinfile | path: ROOT/f, block: x, marker: same                 | put {mark} in
            """)
    void explainsWhatItCannotDo(String module, String arguments, String message) {
        write("f", "a\n");
        assertThat(fails(module, arguments)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lineinfile  | line: x   | does not exist; 'create: true' makes it
            blockinfile | block: x  | does not exist; 'create: true' makes it
            replace     | regexp: a | does not exist
            """)
    void aMissingFileFailsWithItsOwnCode(String module, String arguments, String message) {
        Result result = run(module, "path: ROOT/none, " + arguments);
        assertThat(result.failed()).isTrue();
        assertThat(result.get("rc")).contains(Value.of(257));
        assertThat(result.get("msg")).contains(Value.of(root() + "/none " + message));
        assertThat(root()).isEmptyDirectory();
    }

    @Test
    void createsAFileWithItsDirectories() {
        leavesAlone("lineinfile", "path: ROOT/a/f, line: x, state: absent");
        converges("lineinfile", "path: ROOT/a/f, line: x, create: true, mode: '0640'");
        converges("blockinfile", "path: ROOT/b/f, block: x, create: true");
        assertThat(tree(".")).containsExactly("a d 755", "a/f f 640", "b d 755", "b/f f 644");
        assertThat(read("b/f")).isEqualTo("# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n");
    }

    @Test
    void editsThroughALinkAndKeepsBytesThatAreNotText() {
        shell("printf '\\377\\000\\351\\n' >f; chmod 640 f; ln -s f l");
        converges("lineinfile", "path: ROOT/l, line: x");
        assertThat(shell("od -An -tx1 f")).isEqualTo(" ff 00 e9 0a 78 0a\n");
        converges("lineinfile", "path: ROOT/l, line: x, mode: '0600'");
        assertThat(tree(".")).containsExactly("f f 600", "l l 777 f");
    }

    @ParameterizedTest
    @CsvSource({"lineinfile, line: x", "blockinfile, block: x", "replace, regexp: a"})
    void aDirectoryFailsWithItsOwnCode(String module, String arguments) {
        Result result = run(module, "path: ROOT, " + arguments);
        assertThat(result.get("rc")).contains(Value.of(256));
        assertThat(field(result, "msg")).contains("is a directory");
    }

    @Test
    void withFirstmatchALineInALaterSectionDoesNotCount() {
        write("f", "[a]\n[b]\nx\n");
        leavesAlone("lineinfile", "path: ROOT/f, line: x, insertafter: '^.a'");
        converges("lineinfile", "path: ROOT/f, line: x, insertafter: '^.a', firstmatch: true");
        assertThat(read("f")).isEqualTo("[a]\nx\n[b]\nx\n");
    }

    @Test
    void replacesInAnotherEncoding() {
        shell("printf '\\376\\377\\000\\366' >f; printf '\\366' >g");
        converges("replace", "path: ROOT/f, regexp: ^ö, replace: ü, encoding: UTF16");
        assertThat(shell("od -An -tx1 f")).isEqualTo(" ff fe fc 00\n");
        assertThat(fails("replace", "path: ROOT/g, regexp: a, encoding: ascii"))
                .hasMessageContaining("is not text in the encoding ascii");
    }

    private static String unfold(String text) {
        return text.replace('/', '\n').replace('¬', '\r');
    }
}
