package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.file.Content;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private static final Parameter<String> CONTAINS =
            Parameter.text("contains", "A line of the file must start with a match of this regular expression.");
    private static final Parameter<Boolean> READ_WHOLE_FILE = Parameter.bool(
                    "read_whole_file", "Search for 'contains' in the whole text.")
            .orElse(false);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "find", "List files that meet criteria.", PATHS, RECURSE, DEPTH, CONTAINS, READ_WHOLE_FILE)
            .plus(FindCriteria.PARAMETERS);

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
            found.putAll(host.observe(listing));
            if (host.observe(PathQuery.status(listing.directory())).followed().is(Kind.DIRECTORY)) continue;
            String reason = listing.directory() + " is not a directory";
            skipped.put(listing.directory().toString(), reason);
            result = result.directing(new Directive.Warn(reason + ", so it was not searched"));
        }
        int examined = found.size();
        FindCriteria criteria = new FindCriteria(arguments, host);
        found.entrySet().removeIf(file -> !criteria.match(file.getKey().name(), file.getValue()));
        FileParameters.regex(arguments, CONTAINS, 0)
                .ifPresent(regex -> keepContaining(found, regex, arguments.get(READ_WHOLE_FILE), host));
        List<Map<String, Object>> files = found.entrySet().stream()
                .map(file -> FileFields.details(file.getKey(), file.getValue()))
                .toList();
        return Step.done(result.with("files", files)
                .with("matched", files.size())
                .with("examined", examined)
                .with("skipped_paths", skipped));
    }

    private static int levels(Arguments arguments) {
        if (!arguments.get(RECURSE)) return 1;
        long depth = arguments.find(DEPTH).filter(levels -> levels > 0).orElse(Long.MAX_VALUE);
        return (int) Math.min(depth, Integer.MAX_VALUE);
    }

    private static void keepContaining(Map<HostPath, FileStatus> found, PythonRegex regex, boolean whole, Host host) {
        List<PathQuery> files = found.entrySet().stream()
                .filter(file -> file.getValue().kind() == Kind.FILE)
                .map(file -> PathQuery.content(file.getKey()))
                .toList();
        host.prefetch(files);
        for (PathQuery file : files) {
            String text = host.observe(file).content().map(Content::text).orElse("");
            boolean contains = whole
                    ? regex.matcher(text).find()
                    : new Lines(text)
                            .find(line -> regex.matcher(line).lookingAt(), true)
                            .isPresent();
            if (!contains) found.remove(file.path());
        }
    }
}
