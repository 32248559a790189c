package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import java.util.Optional;

/** Plans that a file has some content, with the task's {@code backup}, {@code validate} and {@code unsafe_writes}. */
public record FileWriter(Draft draft, Arguments arguments) {
    /** The state must have its checksum. Returns the backup's path, if one is made. */
    public Optional<HostPath> converge(PathState state, Content content, WantedAttributes wanted) {
        if (state.content().filter(content::sameAs).isPresent()) {
            draft.adjust(state, wanted);
            return Optional.empty();
        }
        if (state.exists() && !state.is(Kind.FILE) && !state.is(Kind.LINK)) {
            throw new HostFailure(state.path() + " is a " + state.existing().kind() + ", not a file");
        }
        Draft.requireParent(state);
        Attributes attributes = draft.attributesFor(state, Kind.FILE, wanted);
        Optional<HostPath> backup =
                arguments.get(FileParameters.BACKUP) && state.followed().is(Kind.FILE)
                        ? Optional.of(backUp(state))
                        : Optional.empty();
        draft.add(new WriteFile(
                state,
                content,
                attributes,
                arguments.find(FileParameters.VALIDATE),
                arguments.get(FileParameters.UNSAFE_WRITES)));
        return backup;
    }

    private HostPath backUp(PathState state) {
        WriteFile copy = WriteFile.backupOf(state);
        draft.add(copy);
        return copy.path();
    }
}
