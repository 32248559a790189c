package hpcplay.module.file;

import hpcplay.host.file.Algorithm;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Particulars;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells what is at a path. */
public final class StatModule implements TaskModule {
    private static final Parameter<String> PATH =
            Parameter.text("path", "What to look at.").aliases("dest", "name").required();
    private static final Parameter<Boolean> FOLLOW =
            Parameter.bool("follow", "Tell of what a link points to.").orElse(false);
    private static final Parameter<Boolean> GET_CHECKSUM =
            Parameter.bool("get_checksum", "Return a file's checksum.").orElse(true);
    static final Parameter<Algorithm> ALGORITHM = Parameter.choice(
                    "checksum_algorithm", Algorithm.class, "Which checksum to return.")
            .aliases("checksum", "checksum_algo")
            .orElse(Algorithm.SHA1);
    private static final Parameter<Boolean> GET_MIME = Parameter.bool(
                    "get_mime", "Return the MIME type and charset, which are unknown on a host without 'file'.")
            .aliases("mime", "mime_type", "mime-type")
            .orElse(true);
    private static final Parameter<Boolean> GET_ATTRIBUTES = Parameter.bool(
                    "get_attributes", "Return the flags that lsattr shows, on a host that has it.")
            .aliases("attr", "attributes")
            .orElse(true);

    private static final ModuleSpec SPEC = ModuleSpec.of(
            "stat", "Tell what is at a path.", PATH, FOLLOW, GET_CHECKSUM, ALGORITHM, GET_MIME, GET_ATTRIBUTES);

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
        HostPath path = FileParameters.path(arguments, PATH, context);
        PathQuery query = arguments.get(GET_CHECKSUM) ? PathQuery.checksum(path) : PathQuery.status(path);
        boolean follow = arguments.get(FOLLOW) || arguments.get(PATH).endsWith("/");
        Particulars particulars = new Particulars(path, follow, arguments.get(GET_MIME), arguments.get(GET_ATTRIBUTES));
        context.host().prefetch(List.of(query, particulars));
        PathState found = context.host().observe(query);
        PathState state = follow ? found.followed() : found;
        Map<String, Object> stat = new LinkedHashMap<>();
        stat.put("exists", state.exists());
        if (state.exists()) {
            stat.putAll(FileFields.details(path, state.existing()));
            stat.put("size", FileFields.size(state));
            stat.put("readable", state.access().read());
            stat.put("writeable", state.access().write());
            stat.put("executable", state.access().execute());
            stat.putAll(ParticularFields.of(particulars, context.host().observe(particulars)));
        }
        state.link().ifPresent(link -> {
            stat.put("lnk_source", link.end().path().toString());
            stat.put("lnk_target", link.target());
        });
        FileFields.checksum(state, arguments.get(ALGORITHM), context.host())
                .ifPresent(checksum -> stat.put("checksum", checksum));
        return Step.done(Result.ok().with("stat", stat));
    }
}
