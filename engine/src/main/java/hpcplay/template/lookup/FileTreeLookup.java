package hpcplay.template.lookup;

import hpcplay.source.SourceFiles;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.Principal;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The {@code filetree} lookup: everything below some folders, with its attributes. Of equal paths, the first wins. */
final class FileTreeLookup {
    private FileTreeLookup() {}

    static void addTo(Library lookups) {
        lookups.from("community.general").add("filetree", FileTreeLookup::entries);
    }

    private static Collection<Map<String, Object>> entries(Call call) {
        Map<String, Map<String, Object>> entries = new LinkedHashMap<>();
        for (Value term : call.items()) {
            String name = call.text(term);
            call.environment()
                    .searchPath()
                    .find("files", name)
                    .filter(Files::isDirectory)
                    .map(Path::toAbsolutePath)
                    .ifPresent(root -> walk(root, root, root + (name.endsWith("/") ? "/" : ""), entries));
        }
        return entries.values();
    }

    /** A folder's own folders, then its files, then what is deeper: a task meets each folder before its content. */
    private static void walk(Path root, Path folder, String rootName, Map<String, Map<String, Object>> entries) {
        List<Path> children = SourceFiles.list(folder).stream()
                .sorted(Comparator.comparing(child -> !Files.isDirectory(child)))
                .toList();
        for (Path child : children) {
            String path = root.relativize(child).toString();
            if (Files.isSymbolicLink(child) || Files.isDirectory(child) || Files.isRegularFile(child))
                entries.computeIfAbsent(path, absent -> describe(child, rootName, path));
        }
        Limits.items(entries.size());
        for (Path child : children) {
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) walk(root, child, rootName, entries);
        }
    }

    private static Map<String, Object> describe(Path file, String root, String path) {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix"))
            throw new Problem("the bundled files have no owners and modes; copy " + root + " into your project");
        try {
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("root", root);
            entry.put("path", path);
            if (Files.isSymbolicLink(file)) {
                entry.put("state", "link");
                entry.put("src", Files.readSymbolicLink(file).toString());
            } else if (Files.isDirectory(file)) {
                entry.put("state", "directory");
            } else {
                entry.put("state", "file");
                entry.put("src", file.toString());
            }
            for (String id : List.of("uid", "gid")) entry.put(id, Integer.toUnsignedLong((int) attribute(file, id)));
            for (String name : List.of("owner", "group"))
                entry.put(name, ((Principal) attribute(file, name)).getName());
            entry.put("mode", "0%03o".formatted((int) attribute(file, "mode") & 07777));
            entry.put("size", attribute(file, "size"));
            entry.put("mtime", seconds(attribute(file, "lastModifiedTime")));
            entry.put("ctime", seconds(attribute(file, "ctime")));
            return entry;
        } catch (IOException e) {
            throw new Problem("cannot read the attributes of " + file);
        }
    }

    private static Object attribute(Path file, String name) throws IOException {
        return Files.getAttribute(file, "unix:" + name, LinkOption.NOFOLLOW_LINKS);
    }

    private static double seconds(Object time) {
        return ((FileTime) time).to(TimeUnit.MICROSECONDS) / 1e6;
    }
}
