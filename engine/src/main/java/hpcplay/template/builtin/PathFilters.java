package hpcplay.template.builtin;

import hpcplay.template.SearchPath;
import hpcplay.template.runtime.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Filters on POSIX paths. Those that touch files see the machine that runs hpcplay. */
final class PathFilters {
    private static final Pattern EXTENSION = Pattern.compile("(?s)((?:.*/)?\\.*[^./][^/]*)(\\.[^./]*)");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{([^}]*)})");

    private PathFilters() {}

    static void addTo(Library filters) {
        filters.add("basename", call -> call.text().substring(call.text().lastIndexOf('/') + 1));
        filters.add(
                "dirname",
                call -> call.text()
                        .substring(0, call.text().lastIndexOf('/') + 1)
                        .replaceFirst("(?<=[^/])/+$", ""));
        filters.add("splitext", call -> splitExtension(call.text()));
        filters.add(
                "path_join",
                call -> call.oneOrMany(call.subject()).stream().map(call::text).reduce("", PathFilters::join));
        filters.add("normpath", call -> orDot(Path.of(call.text()).normalize()));
        filters.add(
                "relpath",
                "start",
                call -> orDot(absolute(call.text("start", ".")).relativize(absolute(call.text()))));
        filters.add(
                "realpath", call -> real(Path.of(call.text()).toAbsolutePath()).toString());
        filters.add(
                "expanduser",
                call -> call.text().replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(SearchPath.home())));
        filters.add(
                "expandvars",
                call -> VARIABLE.matcher(call.text())
                        .replaceAll(name -> Matcher.quoteReplacement(System.getenv()
                                .getOrDefault(
                                        Objects.requireNonNullElse(name.group(1), name.group(2)), name.group()))));
    }

    private static List<String> splitExtension(String path) {
        Matcher parts = EXTENSION.matcher(path);
        return parts.matches() ? List.of(parts.group(1), parts.group(2)) : List.of(path, "");
    }

    private static String join(String folder, String name) {
        if (name.startsWith("/") || folder.isEmpty()) return name;
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize();
    }

    private static String orDot(Path path) {
        return path.toString().isEmpty() ? "." : path.toString();
    }

    /** Follows links as far as the path exists. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }
}
