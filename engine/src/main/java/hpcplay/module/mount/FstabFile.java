package hpcplay.module.mount;

import hpcplay.host.Change;
import hpcplay.host.MakeDirectory;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathState;
import hpcplay.host.system.Fstab;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An fstab file on the host, which need not exist. */
record FstabFile(PathState state, boolean backup) {
    Fstab table() {
        return new Fstab(state.exists() ? state.readable().text() : "");
    }

    HostPath path() {
        return state.path();
    }

    /** Ends the task with these changes, and then those that give the file this text. */
    Step finish(List<Change> first, Fstab edited, List<Change> last, Result result) {
        if (edited.equals(table())) return Step.converge(first, result);
        List<Change> changes = new ArrayList<>(first);
        Optional<WriteFile> copy = backup && state.exists() ? Optional.of(WriteFile.backupOf(state)) : Optional.empty();
        copy.ifPresent(changes::add);
        if (!state.exists()) changes.addAll(MakeDirectory.downTo(path().parent(), state));
        changes.add(WriteFile.of(state, Content.of(edited.text())));
        changes.addAll(last);
        return Step.converge(
                changes,
                result.with(
                        "backup_file", copy.map(made -> made.path().toString()).orElse("")));
    }
}
