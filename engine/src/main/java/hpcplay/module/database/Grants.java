package hpcplay.module.database;

import static java.util.stream.Collectors.joining;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an account may do. */
record Grants(Set<Grant> all) {
    /**
     * One privilege on one object, in the spelling of {@code SHOW GRANTS}.
     *
     * @param object such as {@code *.*} or {@code `db`.`table`}
     * @param privilege such as {@code SELECT} or {@code SELECT (`column`)}
     */
    record Grant(String object, String privilege) {}

    static final Grants NONE = new Grants(Set.of());

    private static final String EVERYTHING = "ALL PRIVILEGES";
    private static final String GRANT_OPTION = "GRANT OPTION";
    private static final Map<String, String> SYNONYMS = Map.of(
            "ALL", EVERYTHING,
            "GRANT", GRANT_OPTION,
            "BINLOG MONITOR", "REPLICATION CLIENT",
            "REPLICATION REPLICA", "REPLICATION SLAVE",
            "REPLICA MONITOR", "SLAVE MONITOR");

    private static final String QUOTED = "`(?:[^`]|``)+`";
    private static final String KIND = "(?i:(FUNCTION|PROCEDURE) +)?";
    private static final Pattern OBJECT = Pattern.compile(KIND + "(" + QUOTED + "|.+)\\.(" + QUOTED + "|[^.]+)");
    private static final Pattern PRIVILEGE =
            Pattern.compile("\\G\\s*([A-Za-z][A-Za-z_ ]*?)\\s*(?:\\(((?:" + QUOTED + "|[^`)])+)\\)\\s*)?(?:,|$)");
    private static final Pattern COLUMN = Pattern.compile(QUOTED + "|[^,\\s]+");
    private static final Pattern SHOWN = Pattern.compile(
            "GRANT ((?:%s|[^`])+?) ON (%s(?:\\*|%s)\\.(?:\\*|%s)) TO [`'].*".formatted(QUOTED, KIND, QUOTED, QUOTED));

    /** Reads {@code db.table:PRIV,PRIV/db.*:PRIV}, or a mapping from objects to privileges. */
    static Optional<Grants> written(Value value) {
        List<String> entries = value instanceof Value.Dict dict
                ? dict.fields().entrySet().stream()
                        .map(entry -> entry.getKey() + ":" + joined(entry.getValue()))
                        .toList()
                : List.of(PythonText.str(value).strip().split("/", -1));
        Set<Grant> grants = new LinkedHashSet<>();
        for (String entry : entries) {
            int colon = entry.lastIndexOf(':');
            if (colon < 0 || !add(entry.substring(0, colon), entry.substring(colon + 1), grants))
                return Optional.empty();
        }
        return Optional.of(new Grants(grants));
    }

    /** Reads the lines of {@code SHOW GRANTS}, less those about roles and proxies. */
    static Grants shown(List<String> lines) {
        Set<Grant> grants = new LinkedHashSet<>();
        for (String line : lines) {
            Matcher grant = SHOWN.matcher(line);
            if (!grant.matches()) continue;
            boolean passesOn = line.matches(".* WITH GRANT OPTION( \\w+ [\\d.]+)*");
            add(grant.group(2), grant.group(1) + (passesOn ? ",GRANT" : ""), grants);
        }
        return new Grants(grants);
    }

    Grants plus(Grants other) {
        Set<Grant> both = new LinkedHashSet<>(all);
        both.addAll(other.all);
        return new Grants(both);
    }

    Grants where(Predicate<Grant> wanted) {
        return new Grants(all.stream().filter(wanted).collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    /** Whether the grant is among these, or is part of an {@code ALL} on its object. */
    boolean covers(Grant grant) {
        return all.contains(grant)
                || (!grant.privilege().equals(GRANT_OPTION) && all.contains(new Grant(grant.object(), EVERYTHING)));
    }

    /** One {@code PRIV, PRIV ON object} for each object. ALL can share its clause with nothing else. */
    List<String> clauses() {
        Map<List<String>, List<String>> privileges = new LinkedHashMap<>();
        for (Grant grant : all) {
            String alone = grant.privilege().equals(EVERYTHING) ? EVERYTHING : "";
            privileges
                    .computeIfAbsent(List.of(grant.object(), alone), key -> new ArrayList<>())
                    .add(grant.privilege());
        }
        return privileges.entrySet().stream()
                .map(entry -> String.join(", ", entry.getValue()) + " ON "
                        + entry.getKey().get(0))
                .toList();
    }

    private static String joined(Value privileges) {
        return privileges instanceof Value.Seq list
                ? list.items().stream().map(PythonText::str).collect(joining(","))
                : PythonText.str(privileges);
    }

    /** Returns whether all of the text made sense. */
    private static boolean add(String object, String privileges, Set<Grant> grants) {
        Matcher parts = OBJECT.matcher(object.strip());
        if (!parts.matches()) return false;
        String kind = parts.group(1) == null ? "" : parts.group(1).toUpperCase(Locale.ROOT) + " ";
        String quoted = kind + part(parts.group(2)) + "." + part(parts.group(3));
        int end = -1;
        for (Matcher privilege = PRIVILEGE.matcher(privileges); privilege.find(); end = privilege.end()) {
            spellings(privilege.group(1), privilege.group(2)).forEach(name -> grants.add(new Grant(quoted, name)));
        }
        return end == privileges.length();
    }

    private static List<String> spellings(String written, @Nullable String columns) {
        String upper = written.toUpperCase(Locale.ROOT).replaceAll(" +", " ");
        String name = SYNONYMS.getOrDefault(upper, upper);
        if (name.equals("USAGE")) return List.of();
        if (columns == null) return List.of(name);
        return COLUMN.matcher(columns)
                .results()
                .map(column -> Sql.identifier(Sql.unquoted(column.group()).toLowerCase(Locale.ROOT)))
                .map(column -> name + " (" + column + ")")
                .toList();
    }

    private static String part(String name) {
        return name.equals("*") ? name : Sql.identifier(Sql.unquoted(name));
    }
}
