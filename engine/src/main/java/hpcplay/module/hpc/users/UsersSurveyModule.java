package hpcplay.module.hpc.users;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.Map;

/** Looks at a host's accounts for {@link UsersPlanModule}, and sets the variable {@code cluster_users_found}. */
public final class UsersSurveyModule implements TaskModule {
    private static final Parameter<String> NAME =
            Parameter.text("name", "The host's name in the inventory.").required();
    private static final Parameter<String> HOMES =
            Parameter.text("homes", "The folder of the homes, if this host is to look into it.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "cluster_users_survey",
                "Look for the names and ids of the cluster's users on a host.",
                NAME,
                Declarations.USERS,
                Declarations.GROUPS,
                HOMES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String answer = context.host().observe(Declarations.read(arguments).probe(arguments.find(HOMES)));
        Value found = Fields.of("host", arguments.get(NAME), "accounts", answer);
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("cluster_users_found", found))));
    }
}
