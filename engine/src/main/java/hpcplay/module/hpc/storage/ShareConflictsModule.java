package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Fails if a move would bring different things to one path of a share. */
public final class ShareConflictsModule implements TaskModule {
    private static final Parameter<String> PATH =
            Parameter.text("path", "The share's mount point.").required();
    private static final Parameter<Map<String, Value>> LISTINGS = Fields.mapping(
                    "listings", "What share_listing found in each place, in the order in which they are moved.")
            .required();
    private static final Parameter<Boolean> KEEP_BOTH = Parameter.bool(
                    "shared_storage_keep_both", "Keep a later version under another name, instead of failing.")
            .orElse(false);

    /** The role's script joins the lines of these. */
    private static final Pattern KEY_LIST = Pattern.compile("(?s).*/\\.ssh/(authorized_keys2?|known_hosts)");

    private static final int MOST_NAMED = 20;

    private record Version(String place, Listing.Entry entry) {}

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "share_conflicts", "Compare what several hosts would move to a share.", PATH, LISTINGS, KEEP_BOTH);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Map<String, Version> first = new HashMap<>();
        List<String> owners = new ArrayList<>();
        List<String> files = new ArrayList<>();
        arguments
                .get(LISTINGS)
                .forEach((place, listing) -> Listing.read(PythonText.str(listing))
                        .forEach((name, entry) -> {
                            String path = arguments.get(PATH) + "/" + name;
                            Version earlier = first.putIfAbsent(name, new Version(place, entry));
                            if (earlier == null || earlier.entry().equals(entry)) return;
                            if (entry.isDirectory() && earlier.entry().isDirectory()) {
                                owners.add("%s has uid %s on %s and %s on %s"
                                        .formatted(path, earlier.entry().uid(), earlier.place(), entry.uid(), place));
                            } else if (!isKeyList(path, entry) || !isKeyList(path, earlier.entry())) {
                                files.add("%s differs on %s and %s".formatted(path, earlier.place(), place));
                            }
                        }));
        if (!owners.isEmpty()) throw refusal(owners, "Give each folder one owner, or rename it on one side.");
        if (files.isEmpty()) return Step.done(Result.ok());
        if (!arguments.get(KEEP_BOTH)) {
            throw refusal(
                    files,
                    "Rename or remove one of each, or add -e shared_storage_keep_both=true to keep the later one as NAME.from-HOST.");
        }
        return Step.done(Result.ok()
                .directing(new Directive.Warn(
                        "The later of each is kept as NAME.from-HOST:\n  " + Words.some(files, MOST_NAMED, "\n  "))));
    }

    private static boolean isKeyList(String path, Listing.Entry entry) {
        return entry.type().equals("f") && KEY_LIST.matcher(path).matches();
    }

    private static HostFailure refusal(List<String> conflicts, String wayOut) {
        return new HostFailure("The data is in conflict, so nothing is moved:\n  "
                + Words.some(conflicts, MOST_NAMED, "\n  ") + "\n" + wayOut);
    }
}
