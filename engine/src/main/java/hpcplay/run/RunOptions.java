package hpcplay.run;

import hpcplay.inventory.HostPattern;
import hpcplay.playbook.TagFilter;
import hpcplay.value.Value;
import java.util.Map;
import java.util.Optional;

/**
 * What the command line says about a run.
 *
 * @param connectionDefaults connection variables, such as {@code ansible_user}, that playbooks and inventories override
 * @param variables those that tell of the settings, such as {@code ansible_config_file}
 */
public record RunOptions(
        boolean check,
        boolean diff,
        boolean forceHandlers,
        int forks,
        int verbosity,
        TagFilter tags,
        Optional<HostPattern> limit,
        Map<String, Value> connectionDefaults,
        Map<String, Value> variables) {}
