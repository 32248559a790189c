package hpcplay.playbook;

import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A role's place and variables. Each list of layers starts with those of its dependencies.
 *
 * @param name with its collection, if it is in one
 * @param dependencies their names, at any depth
 * @param entryVariables the {@code vars} written where the role is used, which other roles do not see
 */
public record Role(
        String name,
        Optional<String> collection,
        Path folder,
        List<String> dependencies,
        List<Map<String, Value>> defaults,
        List<Map<String, Value>> variables,
        Map<String, Value> entryVariables) {

    public String shortName() {
        return collection.map(prefix -> name.substring(prefix.length() + 1)).orElse(name);
    }
}
