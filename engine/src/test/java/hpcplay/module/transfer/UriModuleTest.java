package hpcplay.module.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import org.junit.jupiter.api.Test;

class UriModuleTest extends Site {
    private static final String POST = """
            - uri: {url: 'http://SERVER/state.json', method: POST, body_format: json, body: {a: [1]}}
              register: answer
              until: answer.status == 200
              retries: 1
              delay: 0
            - debug: {msg: "nodes: {{ answer.json.nodes }}"}
            """;

    @Test
    void sendsABodyReturnsJsonAndChangesNothing() {
        project.write("www/state.json", "{\"nodes\": 4}");
        Project.Ran ran = run(POST).exited(0);
        assertThat(ran.out()).contains("nodes: 4");
        assertThat(ran.recap("n1")).doesNotContain("changed");
        assertThat(requests).containsExactly("POST /state.json {\"a\": [1]}");
    }

    @Test
    void aDryRunMakesNoRequestAndSeesNoDrift() {
        assertThat(run(POST, "--check", "--detailed-exit-code").exited(0).out()).contains("nodes: (known after apply)");
        assertThat(requests).isEmpty();
    }

    @Test
    void failsOnAnotherStatus() {
        assertThat(run("- uri: {url: 'http://SERVER/none', status_code: [200, 201]}")
                        .exited(2)
                        .all())
                .contains("Status code was 404 and not [200, 201]");
    }

    @Test
    void writesTheBodyOnlyIfItDiffers() {
        String task = "- uri: {url: 'http://SERVER/one', dest: 'HOST/file'}";
        assertThat(run(task, "--check").exited(0).recap("n1")).contains("changed=1");
        assertThat(project.path("host/file")).doesNotExist();
        assertThat(run(task).exited(0).recap("n1")).contains("changed=1");
        assertThat(project.read("host/file")).isEqualTo("one\n");
        assertThat(run(task).exited(0).recap("n1")).doesNotContain("changed");
    }

    @Test
    void whatALoginBringsIsSecretToo() {
        watch("curl");
        project.write("www/login.json", "{\"token\": \"open-sesame\"}");
        Project.Ran ran = run(
                """
                - uri:
                    url: http://SERVER/private/login.json
                    method: POST
                    user: alice
                    password: '{{ site_password }}'
                    headers: {X-Key: '{{ site_password }}'}
                    body: '{{ site_password }}'
                  environment: {PATH: '{{ out }}/bin:/usr/bin:/bin'}
                  register: login
                - assert: {that: login.json.token | length == 11}
                """, secrets(), "-vv", "--save-scripts", project.path("scripts").toString());
        assertThat(ran.exited(0).all()).doesNotContain("open-sesame");
        assertNoTraceOfThePassword(ran);
    }

    @Test
    void refusesDataWithoutAFormat() {
        assertThat(run("- uri: {url: 'http://SERVER/one', body: {a: 1}}")
                        .exited(2)
                        .all())
                .contains("body_format: json");
        assertThat(requests).isEmpty();
    }

    @Test
    void namesTheProgramsThatItNeeds() {
        assertThat(run("- {uri: {url: 'http://SERVER/one'}, environment: {PATH: 'HOST'}}")
                        .exited(2)
                        .all())
                .contains("needs curl or wget");
    }
}
