package hpcplay.module.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.module.CannedHost;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlternativesTest {
    private static final String DEBIAN = """
            mpi - auto mode
              link best version is /bin/sh
              link currently points to /bin/sh
              link mpi is /l/mpi
              slave cc is /l/cc
            /bin/cat - priority -5
            /bin/sh - priority 40
              slave cc: /o/cc
            """;
    private static final String REDHAT = """
            java - status is manual.
             link currently points to /bin/cat
            /bin/cat - family java-8 priority 8
             follower keytool: /j8/keytool
             follower jjs: (null)
            /bin/sh - family java-17 priority 17
            Current `best' version is /bin/sh.
            """;

    private final CannedHost host =
            new CannedHost().says(new LinkGroup.Display("mpi"), DEBIAN).says(new LinkGroup.Display("java"), REDHAT);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: mpi, path: /bin/sh                 | '' | ''
            name: mpi, path: /bin/cat                | --set mpi /bin/cat | --auto mpi
            name: mpi, path: /bin/ls, state: present | --install /l/mpi mpi /bin/ls 50 | --remove mpi /bin/ls
            name: mpi, path: /bin/sh, state: absent  | --remove mpi /bin/sh | --install /l/mpi mpi /bin/sh 40 --slave /l/cc cc /o/cc
            name: mpi, path: /bin/sh, slaves: []     | --install /l/mpi mpi /bin/sh 40 | --install /l/mpi mpi /bin/sh 40 --slave /l/cc cc /o/cc
            name: new, path: /bin/ls, link: /l/new   | --install /l/new new /bin/ls 50 && --set new /bin/ls;--set new /bin/ls | --remove new /bin/ls;--auto new
            name: java, family: java-8               | '' | ''
            name: java, family: java-17              | --set java /bin/sh | --set java /bin/cat
            name: java, path: /bin/cat, state: auto  | --auto java | --set java /bin/cat
            name: java, path: /bin/cat, subcommands: [{name: keytool, link: /l/k, path: /j8/keytool}] | '' | ''
            """)
    void changesOnceAndCanBeUndone(String arguments, String calls, String inverses) {
        List<Command> commands = host.run("alternatives", "{" + arguments + "}").changes().stream()
                .map(Command.class::cast)
                .toList();
        assertThat(words(commands.stream().map(Command::script))).isEqualTo(calls);
        assertThat(words(commands.stream()
                        .map(command -> command.replay().inverse().orElseThrow().script())))
                .isEqualTo(inverses);
        assertThat(host.run("alternatives", "{" + arguments + "}").changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: mpi                                      | needs 'path' or 'family'
            name: mpi, path: /none/such                    | does not exist
            name: new, path: /bin/sh                       | needs 'link'
            name: java, family: java-5                     | no alternative has the family
            name: mpi, path: /bin/sh, slaves: [{name: cc}] | a list of mappings
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("alternatives", "{" + arguments + "}"))
                .hasMessageContaining(message);
    }

    private static String words(Stream<Shell> calls) {
        return calls.map(call ->
                        call.body().replaceAll(".*update-alternatives ", "").replace('\n', ' '))
                .collect(joining(";"));
    }
}
