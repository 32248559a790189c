package hpcplay.module.hpc.accounting;

import hpcplay.module.CannedHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Result;
import hpcplay.source.Json;
import hpcplay.source.Yaml;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A head and an accounting host that answer as Slurm's commands do, and keep what the modules would change. */
final class AccountingSite {
    static final String EMPTY_DATABASE = "== qos\nnormal|0|||\n== tres\ncpu|\nmem|\n";

    private final CannedHost host = new CannedHost();
    private final Map<String, Value> variables = new LinkedHashMap<>();

    AccountingSite() {
        declaring("{cluster_name: c, slurm_default_account: users, slurm_test_user: nobody}");
        database(EMPTY_DATABASE);
        controller("");
    }

    AccountingSite declaring(String yaml) {
        variables.putAll(((Value.Dict) Yaml.parseData(yaml, "variables")).fields());
        return this;
    }

    AccountingSite database(String report) {
        return answering(Ledger.Query.class, report);
    }

    AccountingSite controller(String report) {
        return answering(AccountingSurveyModule.Queue.class, report);
    }

    AccountingSite group(String name, String... members) {
        host.says(new AccountingSurveyModule.Members(name), String.join("\n", members));
        return this;
    }

    AccountingSite answering(Class<?> question, String output) {
        host.says(question::isInstance, CannedHost.reply(0, output));
        return this;
    }

    void check(boolean accounting) {
        host.run("slurm_accounting_check", arguments("accounting: " + accounting));
    }

    Result survey(String enforce) {
        return host.run(
                        "slurm_accounting_survey",
                        arguments("state_dir: /state, new_groups: [fresh], enforce: '" + enforce + "'"))
                .result();
    }

    void gate(String enforce) {
        host.run("slurm_accounting_gate", surveyed(enforce, "controllers: [10.0.0.1], enforce: '" + enforce + "'"));
    }

    ModuleDriver.Run keep(boolean controllerStarted) {
        return host.run("slurm_accounting", surveyed("", "controller_started: " + controllerStarted));
    }

    /** The diff of a run. */
    List<String> notes() {
        return host.notes("slurm_accounting", surveyed("", "controller_started: false"));
    }

    /** The words that a run gives sacctmgr. */
    static List<String> calls(ModuleDriver.Run run) {
        return run.changes().stream()
                .map(change -> change.script().text().replaceFirst(".* --immediate ", ""))
                .toList();
    }

    private String surveyed(String enforce, String more) {
        String survey = Json.write(survey(enforce).get("survey").orElseThrow());
        return arguments("client_conf: /c.conf, database: db, survey: " + survey + ", " + more);
    }

    private String arguments(String more) {
        return "{variables: " + Json.write(Values.from(variables)) + ", " + more + "}";
    }
}
