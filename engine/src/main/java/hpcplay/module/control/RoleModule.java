package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.playbook.RoleRequest;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.HashMap;
import java.util.Map;

/** {@code include_role}, and the parameters of {@code import_role}, which the loader carries out. */
public final class RoleModule extends ControlModule {
    public RoleModule(String name) {
        super(ModuleSpec.of(
                        name,
                        "Runs a role.",
                        Parameter.text("name", "The role.").aliases("role").required(),
                        Parameter.bool("public", "Whether the rest of the play sees the role's variables."),
                        Parameter.bool(
                                "rolespec_validate", "Whether its arguments are checked against its specification."),
                        Parameter.bool("allow_duplicates", "Whether it runs again if it has run in this play."))
                .plus(RoleRequest.FOLDERS.stream()
                        .<Parameter<?>>map(
                                folder -> Parameter.text(folder + "_from", "The file to read in " + folder + "/."))
                        .toList())
                .plus(TasksModule.applyIfInclude(name)));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Map<String, Value> given = new HashMap<>();
        for (Parameter<?> parameter : spec().parameters()) {
            arguments.marked(parameter).ifPresent(value -> given.put(parameter.name(), Values.reveal(value)));
        }
        return Result.ok().directing(new Directive.IncludeRole(RoleRequest.of(given, false)));
    }
}
