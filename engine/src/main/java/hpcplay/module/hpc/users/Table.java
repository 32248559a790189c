package hpcplay.module.hpc.users;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The entries of a passwd or a group database, without their passwords. */
final class Table {
    record Entry(List<String> fields) {
        String name() {
            return fields.get(0);
        }

        long id() {
            return Long.parseLong(fields.get(1));
        }

        List<String> members() {
            return List.of(fields.get(2).split(",", -1));
        }

        long primaryGid() {
            return Long.parseLong(fields.get(2));
        }

        String comment() {
            return fields.get(3);
        }

        String home() {
            return fields.get(4);
        }

        String shell() {
            return fields.get(5);
        }
    }

    static final Pattern USER = Pattern.compile("[^:+#-][^:]*(:\\d{1,10}){2}(:[^:]*){3}");
    static final Pattern GROUP = Pattern.compile("[^:+#-][^:]*:\\d{1,10}:[^:]*");

    private final Map<String, Entry> byName = new LinkedHashMap<>();
    private final Map<Long, Entry> byId = new HashMap<>();

    /** As in the C library, a line of another form is passed over, and the first of two entries counts. */
    Table(List<String> lines, Pattern form, Collection<String> leftOut) {
        for (String line : lines) {
            Entry entry = new Entry(List.of(line.split(":", -1)));
            if (!form.matcher(line).matches() || leftOut.contains(entry.name())) continue;
            byName.putIfAbsent(entry.name(), entry);
            byId.putIfAbsent(entry.id(), entry);
        }
    }

    Optional<Entry> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    Optional<Entry> numbered(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    Collection<Entry> entries() {
        return byName.values();
    }
}
