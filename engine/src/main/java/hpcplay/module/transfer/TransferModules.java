package hpcplay.module.transfer;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that bring files and answers from elsewhere. */
public final class TransferModules {
    private TransferModules() {}

    public static List<TaskModule> all() {
        return List.of(new FetchModule(), new GetUrlModule(), new GitModule(), new UriModule());
    }
}
