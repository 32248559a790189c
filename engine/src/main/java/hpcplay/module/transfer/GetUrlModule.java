package hpcplay.module.transfer;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.file.FileParameters;

/** Has the host download a file. */
public final class GetUrlModule implements TaskModule {
    static final Parameter<String> DEST =
            Parameter.text("dest", "The file, or a directory to put it in.").required();
    static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Compare the content even if the server's file is no newer than the host's.")
            .orElse(false);
    static final Parameter<String> CHECKSUM = Parameter.text(
                    "checksum",
                    "ALGORITHM:DIGITS, or ALGORITHM:URL for a list. A file that has it is not downloaded again.")
            .with(Parameter.Trait.MAY_HOLD_LOGIN);
    static final Parameter<String> TMP_DEST = Parameter.text(
                    "tmp_dest", "The directory in which the download waits until it is complete.")
            .orElse("/var/tmp");
    static final Parameter<Long> TIMEOUT = WebOptions.timeout(10);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "get_url",
                    "Download a file on the host.",
                    DEST,
                    FORCE,
                    CHECKSUM,
                    TMP_DEST,
                    TIMEOUT,
                    FileParameters.BACKUP,
                    WebOptions.URL_USERNAME.aliases("username"))
            .plus(WebOptions.PARAMETERS)
            .plus(FileParameters.ATTRIBUTES);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        return new DownloadPlan(arguments, context).plan();
    }
}
