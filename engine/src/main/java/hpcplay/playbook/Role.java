package hpcplay.playbook;

import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A role's place and variables. Each list of layers starts with those of its dependencies.
 *
 * @param entryVariables the {@code vars} written where the role is used, which other roles do not see
 */
public record Role(
        String name,
        Path folder,
        List<Map<String, Value>> defaults,
        List<Map<String, Value>> variables,
        Map<String, Value> entryVariables) {}
