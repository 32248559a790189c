package hpcplay.module.hpc.users;

import hpcplay.host.Host;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sets the variable {@code cluster_users_plan}, or refuses the lists. It runs once, on the head. */
public final class UsersPlanModule implements TaskModule {
    private static final Parameter<String> HEAD =
            Parameter.text("head", "The head's name in the inventory.").required();
    private static final Parameter<List<Value>> SURVEYS = Fields.sequence(
                    "surveys", "What cluster_users_survey found on the hosts that this run reached.")
            .required();
    private static final Parameter<List<Value>> SERVICES = Fields.sequence(
                    "services", "The name, uid and gid of each account that another role makes.")
            .orElse(List.of());
    private static final Parameter<HostPath> HOMES = Parameter.of(
                    "cluster_users_home",
                    "The folder in which new users get their homes.",
                    "an absolute path with no ':' or '..'",
                    value -> Optional.of(PythonText.str(value))
                            .filter(path -> path.matches(DeclaredUser.PATH))
                            .map(HostPath::of))
            .required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "cluster_users_plan",
                "Decide the ids of the cluster's users and groups.",
                Declarations.USERS,
                Declarations.GROUPS,
                HOMES,
                HEAD,
                SURVEYS,
                SERVICES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Declarations declared = Declarations.read(arguments);
        List<UsersPlan.ServiceAccount> services = arguments.get(SERVICES).stream()
                .map(entry -> new Fields("a service's account", entry))
                .map(entry ->
                        new UsersPlan.ServiceAccount(entry.text("name"), entry.number("uid"), entry.number("gid")))
                .toList();
        Value plan = new UsersPlan(declared, hosts(arguments, declared, context.host()), arguments.get(HOMES))
                .decide(services);
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("cluster_users_plan", plan))));
    }

    /** The head comes first, and counts also when it is outside --limit. */
    private static List<HostAccounts> hosts(Arguments arguments, Declarations declared, Host head) {
        Map<String, String> answers = new LinkedHashMap<>();
        for (Value survey : arguments.get(SURVEYS)) {
            Fields fields = new Fields("a survey", survey);
            answers.put(fields.text("host"), fields.text("accounts"));
        }
        Set<String> forgotten = Set.copyOf(declared.forgotten());
        String ofHead = Optional.ofNullable(answers.remove(arguments.get(HEAD)))
                .orElseGet(() -> head.observe(declared.probe(Optional.empty())));
        List<HostAccounts> hosts = new ArrayList<>(List.of(HostAccounts.read(arguments.get(HEAD), ofHead, forgotten)));
        answers.forEach((name, answer) -> hosts.add(HostAccounts.read(name, answer, forgotten)));
        return hosts;
    }
}
