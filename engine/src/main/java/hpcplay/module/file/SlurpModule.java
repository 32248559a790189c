package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.Base64;
import java.util.Optional;

/** Reads a file from the host. What only its owner may read comes back secret. */
public final class SlurpModule implements TaskModule {
    private static final Parameter<String> SRC =
            Parameter.text("src", "The file to read.").aliases("path").required();
    private static final ModuleSpec SPEC = ModuleSpec.of("slurp", "Read a file from the host, in Base64.", SRC);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        HostPath path = FileParameters.path(arguments, SRC, context);
        PathState file = context.host().observe(PathQuery.content(path)).followed();
        // Playbooks that allow for a missing file look for these words.
        if (!file.exists()) throw HostFailure.missing("File not found: " + path + " does not exist");
        Content content = file.readable();
        Optional<String> encoded = Optional.of(content)
                .filter(Content::known)
                .map(Content::bytes)
                .map(Base64.getEncoder()::encodeToString);
        return Step.done(Result.ok()
                .with("content", content.derived(encoded))
                .with("source", path.toString())
                .with("encoding", "base64"));
    }
}
