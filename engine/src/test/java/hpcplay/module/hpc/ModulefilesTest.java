package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The part of the role lmod that writes modulefiles, on a folder of the test's. */
class ModulefilesTest {
    private static final String TWO = "[{name: gcc, version: 12, default: true}, {name: gcc/13.1}]";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Project.Ran declare(String entries, String... options) {
        project.write("declared.yml", "lmod_modulefiles: " + entries + "\nlmod_modulefiles_dir: '{{ out }}/tree'\n");
        return project.play("""
                - hosts: n1
                  gather_facts: false
                  vars_files: [declared.yml]
                  tasks:
                    - import_role: {name: lmod, tasks_from: modulefiles}
                """, options);
    }

    @Test
    void writesOnceAndNotInADryRun() {
        assertThat(declare(TWO, "--dry-run").exited(0).out()).contains("+module_version(\"gcc/12\", \"default\")");
        assertThat(project.path("tree")).doesNotExist();
        declare(TWO).exited(0);
        assertThat(project.program("ls", "-A", "tree/gcc").out().lines())
                .containsExactlyInAnyOrder(".modulerc.lua", "12.lua", "13.1.lua");
        assertThat(declare(TWO).exited(0).recap("n1")).doesNotContain("changed");
    }

    @Test
    void usersTextStaysText() {
        declare("""
                [{name: tool, description: "a \\"b\\" ]]\\r\\nc\\\\", conflicts: old, depends_on: [gcc/12, zlib],
                  setenv: {A: '") os.exit() --', N: 4}, prepend_path: {PATH: [/a, /b]}, append_path: {MANPATH: /m},
                  lua: 'family("tools")'}]""").exited(0);
        assertThat(project.read("tree/tool.lua").lines().skip(1))
                .containsExactlyElementsOf("""
                whatis("Description: a \\"b\\" ]]\\013\\nc\\\\")
                help("a \\"b\\" ]]\\013\\nc\\\\")
                conflict("old")
                depends_on("gcc/12")
                depends_on("zlib")
                setenv("A", "\\") os.exit() --")
                setenv("N", "4")
                prepend_path("PATH", "/a:/b")
                append_path("MANPATH", "/m")
                family("tools")
                """.lines().toList());
    }

    @Test
    void removesWhatLeftTheListButNoFileOfTheSite() {
        declare(TWO).exited(0);
        project.write("tree/gcc/14.lua", project.read("tree/gcc/12.lua")).write("tree/own/1.lua", "-- mine\n");
        project.program("chmod", "2775", "tree", "tree/gcc").exited(0);
        declare("[{name: gcc/13.1, state: absent}, {name: gcc/15}]").exited(0);
        assertThat(project.program("find", "tree", "-type", "f").out().lines())
                .containsExactlyInAnyOrder("tree/gcc/14.lua", "tree/gcc/15.lua", "tree/own/1.lua");
        assertThat(project.program("stat", "-c", "%a", "tree", "tree/gcc").out().lines())
                .containsOnly("2775");

        assertThat(declare("[{name: own/1}]").exited(2).all()).contains("own/1.lua, which hpcplay did not write");
        assertThat(project.read("tree/own/1.lua")).isEqualTo("-- mine\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{name: a, verison: 1}]                                 | did you mean 'version'?
            [{name: python, version: 3.10}]                         | 'version' must be text in quotes, not 3.1
            [{name: ../etc}]                                        | '../etc' cannot name a module
            [{name: a, version: default}]                           | 'a/default' cannot name a module
            [{version: 1}]                                          | needs 'name'
            [gcc]                                                   | must be a mapping
            [{name: a/1}, {name: a, version: 1}]                    | a/1 is listed twice
            [{name: a/1, default: true}, {name: a/2, default: yes}] | a has two default versions
            [{name: a, default: true}]                              | needs a version to be the default
            [{name: a, setenv: {A B: c}}]                           | 'A B' cannot name an environment variable
            [{name: a, setenv: {A: on}}]                            | 'A' must be text in quotes
            [{name: a, setenv: [A]}]                                | setenv of a must be a mapping
            [{name: a, state: gone}]                                | 'state' must be present or absent
            """)
    void refusesWhatItCannotWrite(String entries, String message) {
        assertThat(declare(entries).exited(2).all()).contains(message);
        assertThat(project.path("tree")).doesNotExist();
    }
}
