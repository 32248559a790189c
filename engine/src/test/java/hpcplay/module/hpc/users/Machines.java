package hpcplay.module.hpc.users;

import static java.util.Objects.requireNonNull;

import hpcplay.module.CannedHost;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Json;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hosts as an {@link AccountProbe} would find them. Each has root, the deployment account and the group sudo. */
final class Machines {
    private final Map<String, Map<String, List<String>>> sections = new LinkedHashMap<>();

    Machines(int count) {
        this(count, "admin");
    }

    Machines(int count, String deployer) {
        for (int number = 1; number <= count; number++) sections.put("n" + number, new LinkedHashMap<>());
        all(
                "passwd",
                "root:0:0::/root:/bin/sh",
                "admin:1000:1000::/home/admin:/bin/sh",
                "nobody:65534:65534::/:/bin/false");
        all("group", "root:0:", "sudo:27:admin", "admin:1000:");
        all("subordinate", "admin:100000:65536");
        all("deployer", deployer);
    }

    Machines on(String host, String section, String... lines) {
        requireNonNull(sections.get(host))
                .computeIfAbsent(section, name -> new ArrayList<>())
                .addAll(List.of(lines));
        return this;
    }

    Machines all(String section, String... lines) {
        sections.keySet().forEach(host -> on(host, section, lines));
        return this;
    }

    /** The lists are YAML without the brackets. */
    Fields plan(String users, String groups) {
        List<Value> surveys = sections.keySet().stream()
                .map(host -> Fields.of("host", host, "accounts", answer(host)))
                .toList();
        Result result = new CannedHost()
                .run("cluster_users_plan", """
                        cluster_users: [%s]
                        cluster_groups: [%s]
                        cluster_users_home: /home
                        head: n1
                        services: [{name: slurm, uid: 64030, gid: 64030}]
                        surveys: %s
                        """.formatted(
                                users, groups, Json.write(Values.from(surveys)).replace("}, ", "},\n  ")))
                .result();
        Directive.SetVariables set =
                (Directive.SetVariables) result.directives().get(0);
        return new Fields("the plan", requireNonNull(set.variables().get("cluster_users_plan")));
    }

    Fields plan(String users) {
        return plan(users, "");
    }

    /** What the plan would do to the host's accounts. */
    List<String> changes(String host, Fields plan) {
        Value arguments = Fields.of(
                "ledger", plan.get("ledger"),
                "groups", plan.get("groups"),
                "logins", plan.get("logins"),
                "forgotten", plan.get("forgotten"),
                "shell", "/bin/bash",
                "closed_shell", "/usr/sbin/nologin");
        return new CannedHost()
                .says(AccountProbe.class::isInstance, CannedHost.reply(0, answer(host)))
                .notes("cluster_accounts", Json.write(arguments));
    }

    private String answer(String host) {
        StringBuilder text = new StringBuilder();
        requireNonNull(sections.get(host))
                .forEach((name, lines) -> text.append("== " + name + "\n" + String.join("\n", lines) + "\n"));
        return text.toString();
    }
}
