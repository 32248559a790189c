package hpcplay.module.database;

import static java.util.stream.Collectors.joining;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How much an account may use the server, by the words of {@code ALTER USER}. Zero is no limit. */
record ResourceLimits(Map<String, String> byName) {
    static final List<String> NAMES =
            List.of("MAX_QUERIES_PER_HOUR", "MAX_UPDATES_PER_HOUR", "MAX_CONNECTIONS_PER_HOUR", "MAX_USER_CONNECTIONS");

    /** The columns of {@code mysql.user} that {@link #stored} reads. */
    static final String COLUMNS = "max_questions, max_updates, max_connections, max_user_connections";

    static final ResourceLimits NONE = stored(List.of("0", "0", "0", "0"));

    static Optional<ResourceLimits> written(Value value) {
        if (!(value instanceof Value.Dict dict)) return Optional.empty();
        Map<String, String> limits = new LinkedHashMap<>();
        dict.fields()
                .forEach((name, most) -> Values.asLong(most)
                        .ifPresent(number -> limits.put(name.toUpperCase(Locale.ROOT), number.toString())));
        boolean sound = limits.size() == dict.entries().size() && NAMES.containsAll(limits.keySet());
        return sound ? Optional.of(new ResourceLimits(limits)) : Optional.empty();
    }

    static ResourceLimits stored(List<String> columns) {
        Map<String, String> limits = new LinkedHashMap<>();
        for (int i = 0; i < NAMES.size(); i++) limits.put(NAMES.get(i), columns.get(i));
        return new ResourceLimits(limits);
    }

    ResourceLimits overlaid(ResourceLimits other) {
        Map<String, String> both = new LinkedHashMap<>(byName);
        both.putAll(other.byName);
        return new ResourceLimits(both);
    }

    String clause() {
        return byName.entrySet().stream()
                .map(limit -> limit.getKey() + " " + limit.getValue())
                .collect(joining(" "));
    }
}
