package hpcplay.module.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A password that nothing marks as a secret but its place in a URL, a header or a body. */
class WrittenPasswordsTest extends Site {
    private static final String BASIC = Base64.getEncoder().encodeToString(("alice:" + PASSWORD).getBytes(UTF_8));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0 | get_url: {url: 'http://alice:WORD@SERVER/private/one', dest: 'HOST/f', tmp_dest: 'HOST'}
            0 | get_url: {url: 'http://alice:{{ pw }}@SERVER/private/one', dest: 'HOST/f', tmp_dest: 'HOST'}
            2 | get_url: {url: 'http://alice:WORD@SERVER/none', dest: 'HOST/f'}
            2 | get_url: {url: 'http://SERVER/one', dest: 'HOST/f', checksum: 'sha1:http://a:WORD@SERVER/none'}
            0 | uri: {url: 'http://SERVER/one?private_token=WORD', dest: 'HOST/f'}
            0 | uri: {url: 'http://SERVER/private/one', headers: {Authorization: Basic ENCODED}, dest: 'HOST/f'}
            0 | uri: {url: 'http://SERVER/one', method: POST, body_format: json, body: {a: {password: WORD}}}
            0 | unarchive: {src: 'http://alice:WORD@SERVER/private/a.tar', dest: 'HOST', remote_src: true}
            2 | unarchive: {src: 'http://alice:WORD@SERVER/none', dest: 'HOST', remote_src: true}
            0 | git: {repo: 'http://alice:WORD@SERVER/private/tool/.git', dest: 'HOST/tool'}
            2 | git: {repo: 'http://alice:WORD@SERVER/none', dest: 'HOST/tool'}
            """)
    void reachesNoOutputRecordScriptOrCommandLine(int status, String task) {
        project.program("sh", "-ec", """
                        cd www; tar -cf a.tar one; git init -q tool; cd tool
                        git -c user.name=T -c user.email=t@localhost commit -q --allow-empty -m one; git update-server-info""").exited(0);
        watch("curl");
        watch("git");
        project.write("group_vars/all.yml", task.contains("pw") ? "pw: " + PASSWORD : "");
        Project.Ran ran = run(
                "- " + task.replace("WORD", PASSWORD).replace("ENCODED", BASIC)
                        + "\n  environment: {PATH: '{{ out }}/bin:/usr/bin:/bin'}",
                "-vvvv",
                "--diff",
                "--save-scripts",
                project.path("scripts").toString());

        assertThat(ran.exited(status).all()).doesNotContain(PASSWORD, BASIC);
        assertThat(requests).isNotEmpty();
        assertThat(project.program("grep", "-rlF", "-e", PASSWORD, "-e", BASIC, ".")
                        .out())
                .isEqualTo(task.contains("pw") ? "./group_vars/all.yml\n" : "./site.yml\n");
    }
}
