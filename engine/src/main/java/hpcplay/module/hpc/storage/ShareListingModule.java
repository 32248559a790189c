package hpcplay.module.hpc.storage;

import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;

/** Returns the {@code listing} of some entries of a folder or share, and the {@code names} of those that exist. */
public final class ShareListingModule implements TaskModule {
    private static final Parameter<String> PATH =
            Parameter.text("path", "The folder, or the share's mount point.").required();
    private static final Parameter<List<String>> NAMES =
            Parameter.list("names", "The entries to list.").required();
    private static final Parameter<String> SKIP =
            Parameter.text("skip", "An absolute path to leave out.").orElse("/");
    private static final Parameter<Value> SHARE = Parameter.any(
            "share", "A share that is not mounted, as share_survey gives it, to list instead of the folder.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("share_listing", "List files with their checksums.", PATH, NAMES, SKIP, SHARE);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        HostPath folder = HostPath.of(arguments.get(PATH));
        HostPath skip = HostPath.of(arguments.get(SKIP));
        List<String> mount = arguments
                .find(SHARE)
                .map(value -> new Fields("share", value))
                .map(share -> List.of(share.text("type"), share.text("options"), share.text("source")))
                .orElse(List.of());
        String listing = context.host()
                .observe(new Listing(
                        folder, mount, arguments.get(NAMES), skip.isWithin(folder) ? skip.relativeTo(folder) : ""));
        List<String> found = Listing.read(listing).keySet().stream()
                .filter(path -> !path.contains("/"))
                .toList();
        return Step.done(Result.ok().with("listing", listing).with("names", found));
    }
}
