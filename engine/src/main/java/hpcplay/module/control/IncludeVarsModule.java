package hpcplay.module.control;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.source.Documents;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads variables from a file, or from the files of a folder. */
public final class IncludeVarsModule extends ControlModule {
    private static final Parameter<String> FREE_FORM = Parameter.text(ModuleSpec.FREE_FORM, "The file.");
    private static final Parameter<String> FILE = Parameter.text("file", "The file.");
    private static final Parameter<String> FOLDER = Parameter.text("dir", "A folder whose files are read, in order.");
    private static final Parameter<String> NAME = Parameter.text("name", "Puts the variables under this one name.");

    public IncludeVarsModule() {
        super(ModuleSpec.of("include_vars", "Reads variables from files.", FREE_FORM, FILE, FOLDER, NAME)
                .exactlyOneOf(FREE_FORM, FILE, FOLDER));
    }

    @Override
    Result result(Arguments arguments, Context context) {
        Optional<String> folder = arguments.find(FOLDER);
        String name = folder.or(() -> arguments.find(FILE))
                .orElseGet(() -> arguments.get(FREE_FORM).strip());
        Path found = context.source("vars", name);
        List<Path> files = folder.isPresent() ? Documents.filesBelow(found) : List.of(found);
        Map<String, Value> read = new LinkedHashMap<>();
        files.forEach(file -> read.putAll(context.documents().variables(file)));
        Map<String, Value> variables = arguments
                .find(NAME)
                .map(key -> Map.<String, Value>of(key, Value.Dict.of(read)))
                .orElse(read);
        return Result.ok()
                .with(
                        "ansible_included_var_files",
                        files.stream().map(Path::toString).toList())
                .directing(new Directive.IncludeVariables(variables));
    }
}
