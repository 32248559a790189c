package hpcplay.template.runtime;

import hpcplay.template.RenderOptions;
import hpcplay.template.SearchPath;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What functions may ask of the evaluation that calls them. */
public interface Environment {
    /** The evaluated variable, or an undefined value. */
    Value variable(String name);

    Set<String> variableNames();

    List<String> hostsMatching(String pattern);

    SearchPath searchPath();

    /** Where {@code first_found} looks first: {@code files}, or the folder that the task's module reads from. */
    String subfolder();

    Value render(Path file, RenderOptions options, Map<String, Value> extraVariables);

    /** As {@link hpcplay.template.Variables#reachOut}. */
    <T> T reachOut(Supplier<T> lookup);
}
