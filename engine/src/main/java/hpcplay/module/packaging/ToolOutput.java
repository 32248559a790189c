package hpcplay.module.packaging;

import hpcplay.host.Outcome;
import hpcplay.module.api.Result;
import hpcplay.value.Value;

/** What a package manager printed, as a result's fields. */
final class ToolOutput {
    private ToolOutput() {}

    static Result added(Result result, Outcome outcome) {
        if (!(outcome instanceof Outcome.Applied applied))
            return result.with("stdout", Value.UNKNOWN).with("stderr", Value.UNKNOWN);
        return added(result, applied.reply().stdout(), applied.reply().stderr());
    }

    static Result added(Result result, String stdout, String stderr) {
        return result.with("stdout", stdout)
                .with("stdout_lines", stdout.lines().toList())
                .with("stderr", stderr)
                .with("stderr_lines", stderr.lines().toList());
    }
}
