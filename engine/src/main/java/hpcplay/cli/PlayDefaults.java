package hpcplay.cli;

import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings that stand for a keyword of every play that does not write it. */
final class PlayDefaults {
    private PlayDefaults() {}

    static Map<String, Value> of(Configuration configuration) {
        Map<String, Value> keywords = new LinkedHashMap<>();
        if (configuration.text(Setting.GATHERING).orElse("").equals("explicit"))
            keywords.put("gather_facts", Value.FALSE);
        if (configuration.flag(Setting.ANY_ERRORS_FATAL)) keywords.put("any_errors_fatal", Value.TRUE);
        if (configuration.flag(Setting.NO_LOG)) keywords.put("no_log", Value.TRUE);
        configuration.number(Setting.TASK_TIMEOUT).ifPresent(seconds -> keywords.put("timeout", Value.of(seconds)));
        // Mitogen's strategies differ from their namesakes only in speed.
        configuration
                .text(Setting.STRATEGY)
                .ifPresent(name -> keywords.put("strategy", Value.of(name.replaceFirst("^(.*\\.)?mitogen_", ""))));
        return keywords;
    }
}
