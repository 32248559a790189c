package hpcplay.template.builtin;

import hpcplay.template.SearchPath;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Wildcards;
import hpcplay.value.Value.Seq;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Filters on paths. Those that touch files see the machine that runs hpcplay. */
final class PathFilters {
    private static final Pattern EXTENSION = Pattern.compile("(?s)((?:.*/)?\\.*[^./][^/]*)(\\.[^./]*)");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{([^}]*)})");
    private static final Pattern WINDOWS_DRIVE = Pattern.compile("[\\\\/]{2}[^\\\\/]*([\\\\/][^\\\\/]*)?|.:");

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
        filters.add("commonpath", PathFilters::commonPath);
        filters.add("fileglob", call -> glob(call.text()));
        filters.add("win_splitdrive", call -> splitDrive(call.text()));
        filters.add("win_basename", call -> splitDrive(call.text()).get(1).replaceFirst("(?s).*[\\\\/]", ""));
        filters.add("win_dirname", call -> windowsFolder(call.text()));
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

    private static String commonPath(Call call) {
        if (!(call.opened() instanceof Seq paths)) throw Problem.expected("a list", call.opened());
        return paths.items().stream()
                .map(path -> Path.of(call.text(path).replaceAll("(?<![^/])\\.(/+|$)", "")))
                .reduce(PathFilters::sharedStart)
                .orElseThrow(() -> new Problem("the list is empty"))
                .toString();
    }

    private static Path sharedStart(Path one, Path other) {
        if (one.isAbsolute() != other.isAbsolute()) throw new Problem("the paths must be all absolute or all relative");
        Path shared = one;
        while (shared != null && !other.startsWith(shared)) shared = shared.getParent();
        return shared == null ? Path.of("") : shared;
    }

    /** Unlike in the lookup, any part may have wildcards, and a relative pattern starts in the working folder. */
    private static List<String> glob(String pattern) {
        List<Path> found = List.of(Path.of(pattern.startsWith("/") ? "/" : ""));
        for (Path part : Path.of(pattern)) {
            found = found.stream()
                    .filter(Files::isDirectory)
                    .flatMap(folder -> Wildcards.in(folder, part.toString()).stream())
                    .toList();
        }
        return found.stream().filter(Files::isRegularFile).map(Path::toString).toList();
    }

    private static List<String> splitDrive(String path) {
        Matcher drive = WINDOWS_DRIVE.matcher(path);
        int end = drive.lookingAt() ? drive.end() : 0;
        return List.of(path.substring(0, end), path.substring(end));
    }

    private static String windowsFolder(String path) {
        List<String> parts = splitDrive(path);
        return parts.get(0) + parts.get(1).replaceFirst("[^\\\\/]*$", "").replaceFirst("(?<=[^\\\\/])[\\\\/]+$", "");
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
