package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.util.List;

/** Puts the host into a group for the rest of the run. */
public final class GroupByModule extends ControlModule {
    private static final Parameter<String> KEY =
            Parameter.text("key", "The group's name.").required();
    private static final Parameter<List<String>> PARENTS =
            Parameter.list("parents", "The groups that contain that group.").orElse(List.of());

    public GroupByModule() {
        super(ModuleSpec.of("group_by", "Puts the host into a group named at run time.", KEY, PARENTS));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        String group = arguments.get(KEY).replace(' ', '-');
        List<String> parents = arguments.get(PARENTS).stream()
                .map(name -> name.replace(' ', '-'))
                .toList();
        boolean member = context.templar().evaluate("group_names", context.origin()) instanceof Value.Seq groups
                && groups.items().contains(Value.of(group));
        return Result.ok().changed(!member).with("add_group", group).directing(new Directive.JoinGroup(group, parents));
    }
}
