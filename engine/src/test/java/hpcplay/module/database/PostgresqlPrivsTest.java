package hpcplay.module.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.module.ModuleDriver;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresqlPrivsTest {
    private final CannedHost host = new CannedHost()
            .says(PostgresqlRole.Exists.class::isInstance, CannedHost.reply(0, hex("app")))
            .says(PrivilegeTrial.class::isInstance, CannedHost.reply(0, ""));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            privs: 'select,insert', objs: 'a"b'                  | GRANT SELECT,INSERT ON TABLE "public"."a""b" TO "app";
            privs: ALL, type: database, state: absent            | REVOKE ALL ON DATABASE "shop" FROM "app";
            privs: USAGE, type: sequence, objs: ALL_IN_SCHEMA    | GRANT USAGE ON ALL SEQUENCES IN SCHEMA "public" TO "app";
            privs: ALL, type: function, objs: 'f(int:text[])'    | GRANT ALL ON FUNCTION "public"."f"(int,text[]) TO "app";
            type: group, objs: staff, admin_option: true         | GRANT "staff" TO "app" WITH ADMIN OPTION;
            """)
    void namesAreQuoted(String arguments, String statement) {
        ModuleDriver.Run run = run(arguments);
        assertThat(((Value.Seq) run.result().get("queries").orElseThrow()).items())
                .map(PythonText::str)
                .containsExactly(statement);
        assertThat(run.changes()).as("the trial made no difference").isEmpty();
    }

    @Test
    void whatTheTrialChangedIsShownAndUndone() {
        host.says(PrivilegeTrial.class::isInstance, CannedHost.reply(0, hex("""
                before,,SELECT,TABLE public.t,10,app,false
                before,,DELETE,TABLE public.t,10,app,true
                after,,SELECT,TABLE public.t,10,app,true
                after,,DELETE,TABLE public.t,10,app,true
                after,,INSERT,TABLE public.t,10,app,true
                """)));
        String task = "privs: 'SELECT,INSERT,DELETE', objs: t, grant_option: true";
        Command command = (Command) run(task).changes().get(0);
        assertThat(command.description()).hasSize(2);
        assertThat(command.replay().inverse().orElseThrow().script().body())
                .contains("REVOKE GRANT OPTION FOR SELECT ON TABLE public.t FROM app")
                .contains("REVOKE INSERT ON TABLE public.t FROM app")
                .doesNotContain("DELETE");
        assertThat(run(task).changes()).isEmpty();
    }

    @Test
    void aMissingRoleMayBeStillToComeOrBePassedOver() {
        host.says(PostgresqlRole.Exists.class::isInstance, CannedHost.reply(0, ""));
        assertThatThrownBy(() -> run("privs: ALL, objs: t"))
                .isInstanceOfSatisfying(
                        HostFailure.class,
                        failure -> assertThat(failure.missingPrerequisite()).isTrue());
        assertThat(run("privs: ALL, objs: t, fail_on_role: false").result().directives())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            privs: ALL                                            | needs 'objs'
            objs: t                                               | needs 'privs'
            privs: 'SELECT; DROP', objs: t                        | is no privilege
            privs: ALL, objs: staff, type: group                  | takes no 'privs'
            privs: ALL, type: database, schema: public            | takes no 'schema'
            privs: ALL, type: schema, objs: ALL_IN_SCHEMA         | is for a schema's tables
            privs: ALL, type: default_privs, objs: VIEWS          | takes ALL_DEFAULT
            privs: ALL, type: function, objs: f                   | not a signature
            privs: ALL, type: function, objs: 'f(int) TO x; g()'  | not a signature
            """)
    void badArgumentsAreRefused(String arguments, String message) {
        assertThatThrownBy(() -> run(arguments)).isInstanceOf(HostFailure.class).hasMessageContaining(message);
    }

    private ModuleDriver.Run run(String arguments) {
        return host.run("postgresql_privs", "{db: shop, roles: app, " + arguments + "}");
    }

    private static String hex(String rows) {
        return rows.lines()
                .map(row -> Stream.of(row.split(","))
                        .map(cell -> HexFormat.of().formatHex(cell.getBytes(UTF_8)))
                        .collect(joining("|", "", "\n")))
                .collect(joining());
    }
}
