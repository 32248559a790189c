package hpcplay.module.packaging;

import hpcplay.host.Change;
import hpcplay.host.HostFailure;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Remove;
import hpcplay.host.SetAttributes;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.Mode;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The changes that give a file of sources or keys its content. */
final class SourceFile {
    /** apt reads keys as an account of its own, so a strict umask must not decide their mode. */
    static final Mode READABLE = new Mode(0644);

    static final Parameter<ModeRule> MODE =
            Parameter.of("mode", "The file's permissions.", "a mode such as \"0644\" or u=rw,go=r", ModeRule::of);

    private SourceFile() {}

    /** A new file is readable by all, unless the rule says otherwise. */
    static List<Change> holding(PathState file, Content content, Optional<ModeRule> rule) {
        Attributes present = file.attributesAs(FileStatus.Kind.FILE);
        Mode start = file.is(FileStatus.Kind.FILE) ? present.mode() : READABLE;
        Attributes wanted = present.with(
                rule.map(given -> given.applyTo(start, false, file.umask())).orElse(start));
        if (file.exists() && file.followed().readable().sameAs(content)) {
            boolean right = wanted.equals(present) || file.is(FileStatus.Kind.LINK);
            return right ? List.of() : List.of(new SetAttributes(file.path(), file.existing(), wanted));
        }
        List<Change> changes = new ArrayList<>();
        for (MakeDirectory folder : MakeDirectory.downTo(file.path().parent(), file))
            changes.add(new MakeDirectory(folder.before(), folder.attributes().with(new Mode(0755))));
        changes.add(new WriteFile(file, content, wanted, Optional.empty()));
        return changes;
    }

    static List<Change> gone(PathState file) {
        if (file.is(FileStatus.Kind.DIRECTORY)) throw new HostFailure(file.path() + " is a directory, not a file");
        return file.exists() ? List.of(new Remove(file.path(), file.existing())) : List.of();
    }
}
