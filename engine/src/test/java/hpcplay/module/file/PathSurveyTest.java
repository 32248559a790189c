package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.Machine;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.PathSurvey;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A survey must answer as each of its queries would. */
class PathSurveyTest extends FileModuleFixture {
    private static final List<String> NAMES = List.of(
            "file",
            "private",
            "empty",
            "d",
            "d/inner",
            "d/missing",
            "missing/far/below",
            "file/below",
            "pipe",
            "to-file",
            "to-directory",
            "to-directory/inner",
            "to-directory/missing/below",
            "dangling",
            "loop",
            "d/../file",
            "-dash",
            "two\nlines",
            "back\\slash",
            "it's *",
            "größe");

    @BeforeEach
    void plant() {
        for (String name :
                List.of("file", "private", "d/inner", "./-dash", "two\nlines", "back\\slash", "it's *", "größe"))
            write(name, "text of " + name);
        shell("""
                chmod 600 private; : >empty; mkfifo pipe; truncate -s 5M large
                ln -s file to-file; ln -s d to-directory; ln -s nowhere dangling; ln -s loop loop""");
    }

    /** A machine would take the survey's answer apart. */
    private record Whole(PathSurvey survey) implements Observation<Map<PathQuery, PathState>> {
        @Override
        public Shell script() {
            return survey.script();
        }

        @Override
        public Map<PathQuery, PathState> parse(Reply reply) {
            return survey.parse(reply);
        }
    }

    private HostPath at(String name) {
        return HostPath.of(root() + "/" + name);
    }

    @ParameterizedTest
    @EnumSource(names = {"STATUS", "CHECKSUM"})
    void itsAnswersAreThoseOfSingleQueries(PathQuery.Detail detail) {
        List<PathQuery> queries =
                NAMES.stream().map(name -> new PathQuery(at(name), detail)).toList();
        Map<PathQuery, PathState> surveyed = live().observe(new Whole(new PathSurvey(queries)));
        assertThat(surveyed).containsOnlyKeys(queries);
        for (PathQuery query : queries) {
            assertThat(surveyed.get(query))
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes(".*times\\.access")
                    .isEqualTo(live().observe(query));
        }
    }

    @Test
    void whatItLeavesOpenIsAskedSingly() {
        List<PathQuery> queries = Stream.of("large", "dangling/below", "file")
                .map(name -> PathQuery.checksum(at(name)))
                .toList();
        assertThat(live().observe(new Whole(new PathSurvey(queries)))).containsOnlyKeys(queries.get(2));
        Machine machine = live();
        machine.prefetch(queries);
        assertThat(machine.observe(queries.get(0)).readable().checksum())
                .contains(shell("sha1sum <large").substring(0, 40));
        assertThat(machine.observe(queries.get(1)).exists()).isFalse();
    }
}
