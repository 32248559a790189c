package hpcplay.module.hpc.determined;

import java.util.LinkedHashMap;
import java.util.Map;

/** The objects that qmgr and pbsnodes list: a name at the margin, then indented lines {@code attribute = value}. */
final class PbsListing {
    private PbsListing() {}

    /** qmgr goes on after a comma on a line that starts with a tab. */
    static Map<String, Map<String, String>> parse(String text) {
        Map<String, Map<String, String>> objects = new LinkedHashMap<>();
        Map<String, String> attributes = new LinkedHashMap<>();
        for (String line : text.replace("\n\t", "").lines().toList()) {
            String[] pair = line.strip().split(" = ", 2);
            if (!line.startsWith(" ")) {
                attributes = new LinkedHashMap<>();
                objects.put(line.strip(), attributes);
            } else if (pair.length == 2) {
                attributes.put(pair[0], pair[1]);
            }
        }
        objects.values().removeIf(Map::isEmpty);
        return objects;
    }
}
