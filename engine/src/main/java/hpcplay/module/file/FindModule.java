package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Digest;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.TreeListing;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.PythonRegex;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the files below some directories that meet all given criteria. */
public final class FindModule implements TaskModule {
    private static final Parameter<List<String>> PATHS = Parameter.list("paths", "The directories to search.")
            .aliases("name", "path")
            .required();
    private static final Parameter<Boolean> RECURSE =
            Parameter.bool("recurse", "Search their subdirectories too.").orElse(false);
    private static final Parameter<Long> DEPTH =
            Parameter.integer("depth", "With 'recurse', the most levels to search.");
    private static final Parameter<Boolean> FOLLOW =
            Parameter.bool("follow", "Search behind links to directories too.").orElse(false);
    private static final Parameter<Long> LIMIT = Parameter.of(
            "limit",
            "Return at most so many, those nearest the top first.",
            "a whole number above 0",
            value -> Values.asLong(value).filter(count -> count > 0));
    private static final Parameter<Boolean> GET_CHECKSUM =
            Parameter.bool("get_checksum", "Return each file's checksum.").orElse(false);
    private static final Parameter<String> CONTAINS = Parameter.text(
            "contains", "A line must start with a match of this regular expression. Only for 'file_type: file'.");
    private static final Parameter<Boolean> READ_WHOLE_FILE = Parameter.bool(
                    "read_whole_file", "Search for 'contains' in the whole text.")
            .orElse(false);
    private static final Parameter<Encoding> ENCODING =
            Encoding.parameter("encoding", "The files' encoding, for 'contains'.");

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "find", "List files that meet criteria.", PATHS, RECURSE, DEPTH, FOLLOW, LIMIT)
            .plus(FindCriteria.PARAMETERS)
            .plus(List.of(CONTAINS, READ_WHOLE_FILE, ENCODING, GET_CHECKSUM, StatModule.ALGORITHM));

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        List<TreeListing> listings = arguments.get(PATHS).stream()
                .map(text -> new TreeListing(HostPath.written(text, host), levels(arguments)))
                .toList();
        host.prefetch(listings.stream()
                .flatMap(listing -> Stream.of(listing, PathQuery.status(listing.directory())))
                .toList());
        Result result = Result.ok();
        Map<String, String> skipped = new LinkedHashMap<>();
        Map<HostPath, FileStatus> found = new LinkedHashMap<>();
        for (TreeListing listing : listings) {
            Search search = new Search(host, arguments.get(FOLLOW), listing);
            found.putAll(search.found());
            skipped.putAll(search.closed());
            if (host.observe(PathQuery.status(listing.directory())).followed().is(Kind.DIRECTORY)) continue;
            String reason = listing.directory() + " is not a directory";
            skipped.put(listing.directory().toString(), reason);
            result = result.directing(new Directive.Warn(reason + ", so it was not searched"));
        }
        int examined = found.size();
        keepMatching(found, arguments, host);
        arguments.find(LIMIT).ifPresent(limit -> keepNearestTheTop(found, limit));
        return Step.done(result.with("files", describe(found, arguments, host))
                .with("matched", found.size())
                .with("examined", examined)
                .with("skipped_paths", skipped)
                .with("msg", message(result, arguments.find(LIMIT).equals(Optional.of((long) found.size())))));
    }

    private static String message(Result warned, boolean limitReached) {
        if (!warned.directives().isEmpty()) return "Not all paths examined, check warnings for details";
        return limitReached ? "Limit of matches reached" : "All paths examined";
    }

    private static int levels(Arguments arguments) {
        if (!arguments.get(RECURSE)) return 1;
        long depth = arguments.find(DEPTH).filter(levels -> levels > 0).orElse(Long.MAX_VALUE);
        return (int) Math.min(depth, Integer.MAX_VALUE);
    }

    private static void keepMatching(Map<HostPath, FileStatus> found, Arguments arguments, Host host) {
        FindCriteria criteria = new FindCriteria(arguments, host);
        found.entrySet().removeIf(file -> !criteria.match(file.getKey().name(), file.getValue()));
        Optional<PythonRegex> regex = FileParameters.regex(arguments, CONTAINS, 0);
        if (regex.isEmpty() || !criteria.takesOnlyFiles()) return;
        host.prefetch(found.keySet().stream().map(PathQuery::content).toList());
        found.keySet()
                .removeIf(path -> host.observe(PathQuery.content(path))
                        .content()
                        .map(content -> arguments.get(ENCODING).decode(content, path))
                        .filter(text -> contains(text, regex.get(), arguments.get(READ_WHOLE_FILE)))
                        .isEmpty());
    }

    private static boolean contains(String text, PythonRegex regex, boolean whole) {
        String plain = text.replaceAll("\r\n?", "\n");
        return whole
                ? regex.matcher(plain).find()
                : new Lines(plain)
                        .find(line -> regex.matcher(line).lookingAt(), true)
                        .isPresent();
    }

    private static void keepNearestTheTop(Map<HostPath, FileStatus> found, long limit) {
        found.keySet().stream()
                .sorted(Comparator.comparingInt(HostPath::depth))
                .skip(limit)
                .toList()
                .forEach(found::remove);
    }

    private static List<Map<String, Object>> describe(Map<HostPath, FileStatus> found, Arguments arguments, Host host) {
        Map<HostPath, Value> checksums =
                arguments.get(GET_CHECKSUM) ? checksums(found, arguments.get(StatModule.ALGORITHM), host) : Map.of();
        List<Map<String, Object>> files = new ArrayList<>();
        found.forEach((path, status) -> {
            Map<String, Object> fields = FileFields.details(path, status);
            fields.putIfAbsent("pw_name", "");
            fields.putIfAbsent("gr_name", "");
            Optional.ofNullable(checksums.get(path)).ifPresent(checksum -> fields.put("checksum", checksum));
            files.add(fields);
        });
        return files;
    }

    private static Map<HostPath, Value> checksums(Map<HostPath, FileStatus> found, Algorithm algorithm, Host host) {
        List<HostPath> regular = found.entrySet().stream()
                .filter(file -> file.getValue().kind() == Kind.FILE)
                .map(Map.Entry::getKey)
                .toList();
        host.prefetch(regular.stream().map(PathQuery::checksum).toList());
        if (algorithm != Algorithm.SHA1)
            host.prefetch(
                    regular.stream().map(path -> new Digest(path, algorithm)).toList());
        Map<HostPath, Value> checksums = new HashMap<>();
        for (HostPath path : regular) {
            FileFields.checksum(host.observe(PathQuery.checksum(path)), algorithm, host)
                    .ifPresent(checksum -> checksums.put(path, checksum));
        }
        return checksums;
    }
}
