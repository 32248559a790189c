package hpcplay.playbook;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What {@code include_role} or {@code import_role} asks for.
 *
 * @param entryFiles the file to read in place of "main", by folder
 * @param exposed whether the rest of the play sees the role's variables
 * @param validated whether its arguments are checked against its specification
 */
public record RoleRequest(
        String name, Map<String, String> entryFiles, boolean exposed, boolean repeatable, boolean validated) {
    public static final List<String> FOLDERS = List.of("tasks", "handlers", "vars", "defaults");

    /** Reads the task's evaluated arguments. */
    public static RoleRequest of(Map<String, Value> arguments, boolean exposedByDefault) {
        Map<String, String> entryFiles = new TreeMap<>();
        for (String folder : FOLDERS) {
            given(arguments, folder + "_from").ifPresent(file -> entryFiles.put(folder, PythonText.str(file)));
        }
        return new RoleRequest(
                PythonText.str(given(arguments, "name")
                        .or(() -> given(arguments, "role"))
                        .orElse(Value.NONE)),
                entryFiles,
                given(arguments, "public").flatMap(Values::asBoolean).orElse(exposedByDefault),
                given(arguments, "allow_duplicates").flatMap(Values::asBoolean).orElse(true),
                given(arguments, "rolespec_validate").flatMap(Values::asBoolean).orElse(true));
    }

    private static Optional<Value> given(Map<String, Value> arguments, String name) {
        return Optional.ofNullable(arguments.get(name))
                .filter(value -> !(value instanceof Value.None || value instanceof Value.Omit));
    }
}
