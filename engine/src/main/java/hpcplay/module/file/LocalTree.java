package hpcplay.module.file;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a directory on the machine that runs hpcplay holds, by relative name. A directory comes before its contents. */
record LocalTree(List<String> names, Map<String, Placement.Source> files, Map<String, String> linkTargets) {
    /** A link that leads nowhere stays a link, even if the others are followed. */
    static LocalTree read(Path directory, boolean follow, Arguments arguments, Context context) {
        LocalTree tree = new LocalTree(new ArrayList<>(), new LinkedHashMap<>(), new HashMap<>());
        for (Path file :
                follow ? LocalFiles.below(directory, Integer.MAX_VALUE) : LocalFiles.belowWithLinks(directory)) {
            String name = directory.relativize(file).toString();
            tree.names.add(name);
            if (Files.isSymbolicLink(file) && !(follow && Files.exists(file))) {
                tree.linkTargets.put(name, LocalFiles.linkTarget(file));
            } else if (!Files.isDirectory(file)) {
                tree.files.put(name, LocalFiles.source(file, LocalFiles.read(file, arguments, context)));
            }
        }
        return tree;
    }

    boolean isDirectory(String name) {
        return !files.containsKey(name) && !linkTargets.containsKey(name);
    }
}
