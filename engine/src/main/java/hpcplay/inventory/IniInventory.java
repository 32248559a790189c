package hpcplay.inventory;

import hpcplay.source.Definitions;
import hpcplay.source.InputException;
import hpcplay.source.ShellWords;
import hpcplay.source.Spelling;
import hpcplay.source.Warnings;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an inventory in Ansible's INI format. */
final class IniInventory {
    private static final Pattern HEADER = Pattern.compile("\\[\\s*([^:\\]\\s]+)(?::(\\w+))?\\s*\\]\\s*(?:[#;].*)?");

    private enum Section {
        HOSTS,
        VARS,
        CHILDREN
    }

    private record Parent(String name, Origin origin) {}

    private final InventoryBuilder inventory;
    private final Warnings warnings;
    private final Set<String> defined;
    private final Map<String, Origin> mentioned = new LinkedHashMap<>();
    private final Map<String, List<Parent>> awaited = new HashMap<>();
    private String group = Inventory.UNGROUPED;
    private Section section = Section.HOSTS;

    private IniInventory(InventoryBuilder inventory, Warnings warnings) {
        this.warnings = warnings;
        this.inventory = inventory;
        this.defined = new HashSet<>(inventory.groupNames());
    }

    static void read(String text, String name, InventoryBuilder inventory, Warnings warnings) {
        IniInventory reader = new IniInventory(inventory, warnings);
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int indent = line.length() - line.stripLeading().length();
            reader.line(line.strip(), new Origin(name, i + 1, indent + 1));
        }
        reader.refuseUndefinedGroups();
    }

    private void line(String line, Origin origin) {
        if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) return;
        if (line.contains("\u00a0") && section != Section.VARS) {
            throw new InputException(origin, "this line has a no-break space; replace it with an ordinary one");
        }
        Matcher header = HEADER.matcher(line);
        if (header.matches()) {
            enter(header.group(1), header.group(2) == null ? "hosts" : header.group(2), origin);
        } else if (line.startsWith("[") && !line.matches("\\[[\\w.]*:[\\w.:]*\\].*")) {
            throw new InputException(origin, "a section is written [group], [group:vars] or [group:children]");
        } else {
            switch (section) {
                case HOSTS -> host(line, origin);
                case VARS -> variable(line, origin);
                case CHILDREN -> child(line, origin);
            }
        }
    }

    private void enter(String name, String kind, Origin origin) {
        List<String> kinds = List.of("hosts", "vars", "children");
        if (!kinds.contains(kind.toLowerCase(Locale.ROOT))) {
            throw new InputException(origin, "unknown section type '" + kind + "'" + Spelling.suggestion(kind, kinds));
        }
        group = name;
        section = Section.valueOf(kind.toUpperCase(Locale.ROOT));
        inventory.addGroup(name);
        if (section == Section.VARS) mentioned.putIfAbsent(name, origin);
        else define(name);
    }

    /** A child joins its parents only once it has a section, which decides the order of their hosts. */
    private void define(String name) {
        defined.add(name);
        awaited.getOrDefault(name, List.of())
                .forEach(parent -> inventory.addChild(parent.name(), name, parent.origin()));
        awaited.remove(name);
    }

    private void host(String line, Origin origin) {
        List<String> words = words(line, origin);
        Map<String, Value> variables = new LinkedHashMap<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            int equals = word.indexOf('=');
            // The word is not shown: it may be the second half of a password.
            if (equals < 1) {
                throw new InputException(
                        origin,
                        "word %d is not name=value; write one host a line, no spaces around '=', and quote a value"
                                        .formatted(i + 1)
                                + " that has spaces");
            }
            variables.put(word.substring(0, equals), PythonLiteral.read(word.substring(equals + 1), origin));
        }
        if (words.get(0).contains("=")) {
            throw new InputException(origin, "a host name must come first; a group's variables go under [group:vars]");
        }
        HostRanges.add(inventory, words.get(0), group, Definitions.of(variables, origin), origin);
    }

    private void variable(String line, Origin origin) {
        int equals = line.indexOf('=');
        if (equals < 1) throw new InputException(origin, "under [" + group + ":vars], each line is name=value");
        String written = line.substring(equals + 1).strip();
        Value value = PythonLiteral.read(written, origin);
        if (written.matches(".*\\s[#;].*") && PythonText.str(value).equals(written)) {
            warnings.warn(
                    origin,
                    "as in Ansible, what looks like a comment here is part of the value; give it its own line, or quote the value");
        }
        inventory.addVariables(
                group, Definitions.of(Map.of(line.substring(0, equals).strip(), value), origin));
    }

    private void child(String line, Origin origin) {
        List<String> words = words(line, origin);
        if (words.size() != 1) {
            throw new InputException(origin, "under [" + group + ":children], each line is one group's name");
        }
        String child = words.get(0);
        if (inventory.hasGroup(child)) inventory.addChild(group, child, origin);
        else awaited.computeIfAbsent(child, name -> new ArrayList<>()).add(new Parent(group, origin));
        mentioned.putIfAbsent(child, origin);
    }

    private static List<String> words(String line, Origin origin) {
        return ShellWords.splitBeforeComment(line)
                .orElseThrow(() -> new InputException(origin, "a quote on this line is never closed"));
    }

    private void refuseUndefinedGroups() {
        mentioned.forEach((name, origin) -> {
            if (defined.contains(name)) return;
            String suggestion = Spelling.suggestion(name, defined);
            throw new InputException(
                    origin,
                    "there is no group '" + name + "'" + (suggestion.isEmpty() ? "; add [" + name + "]" : suggestion));
        });
    }
}
