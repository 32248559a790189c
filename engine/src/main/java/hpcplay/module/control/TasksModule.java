package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import java.util.List;

/** {@code include_tasks}, and the parameters of {@code import_tasks}, which the loader carries out. */
public final class TasksModule extends ControlModule {
    private static final Parameter<Value> APPLY =
            Parameter.any("apply", "Keywords for the included tasks.").with(Parameter.Trait.UNEVALUATED);
    private static final Parameter<String> FREE_FORM = Parameter.text(ModuleSpec.FREE_FORM, "The file of tasks.");
    private static final Parameter<String> FILE = Parameter.text("file", "The file of tasks.");

    public TasksModule(String name) {
        super(ModuleSpec.of(name, "Runs the tasks of another file.", FREE_FORM, FILE)
                .plus(applyIfInclude(name))
                .exactlyOneOf(FREE_FORM, FILE));
    }

    static List<Parameter<?>> applyIfInclude(String name) {
        return name.startsWith("include") ? List.of(APPLY) : List.of();
    }

    @Override
    Result result(Arguments arguments, Context context) {
        String file =
                arguments.find(FILE).orElseGet(() -> arguments.get(FREE_FORM)).strip();
        return Result.ok().with("include", file).directing(new Directive.IncludeTasks(file));
    }
}
