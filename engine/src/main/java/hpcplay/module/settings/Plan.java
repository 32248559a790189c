package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.FileChange;
import hpcplay.host.Host;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.file.Draft;
import hpcplay.module.file.FileWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commands and file edits of one task. Commands go first, so that what the host refuses is not kept for its next boot. */
final class Plan {
    private final Arguments arguments;
    private final Draft draft;
    private final List<Command> commands = new ArrayList<>();

    Plan(Arguments arguments, Host host) {
        this.arguments = arguments;
        this.draft = new Draft(host);
    }

    void run(Command command) {
        commands.add(command);
    }

    void add(FileChange change) {
        draft.add(change);
    }

    /** The file as the edits so far leave it. A link is followed. */
    PathState file(HostPath path) {
        return draft.observe(PathQuery.content(path)).followed();
    }

    /** A missing file is empty. */
    String text(HostPath path) {
        PathState file = file(path);
        return file.exists() ? file.readable().text() : "";
    }

    void write(HostPath path, String text) {
        write(path, text, WantedAttributes.NONE);
    }

    /** Does nothing if the file has the text. Returns the backup's path, if the task asks for one and it is made. */
    Optional<HostPath> write(HostPath path, String text, WantedAttributes attributes) {
        if (text.equals(text(path))) return Optional.empty();
        PathState file = file(path);
        boolean secret = file.content().filter(Content::secret).isPresent();
        return new FileWriter(draft, arguments).converge(file, Content.of(text).secretIf(secret), attributes);
    }

    Step finish(Result result) {
        if (commands.isEmpty()) return draft.finish(result);
        return new Step.Apply(List.copyOf(commands), outcomes -> draft.finish(result.changed(true)));
    }
}
