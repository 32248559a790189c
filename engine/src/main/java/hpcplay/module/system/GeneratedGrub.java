package hpcplay.module.system;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.KernelArgument;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** GRUB whose configuration is generated from settings: edit one file of those, generate, and check both. */
abstract class GeneratedGrub implements BootLoader {
    /** The changes to the file, and the arguments that the settings give after them. */
    record Edit(List<Change> changes, List<KernelArgument> settings) {}

    private final GrubSettings question;
    private final Shell generate;
    private final PathQuery file;

    GeneratedGrub(GrubSettings question, Shell generate, HostPath file) {
        this.question = question;
        this.generate = generate;
        this.file = PathQuery.content(file);
    }

    abstract Edit edit(PathState file, KernelRequest request, List<KernelArgument> settings);

    /** Why the settings can still miss a request after the edit, and the way out. */
    abstract String whyUnmet();

    @Override
    public List<Observation<?>> questions() {
        return List.of(question, file);
    }

    @Override
    public Step converge(KernelRequest request, Host host, Result result) {
        GrubSettings.Found found = host.observe(question);
        boolean set = request.isMetBy(found.settings());
        if (set && found.generated() && found.entryMeets(request)) return Step.done(result);
        Edit edit = set ? new Edit(List.of(), found.settings()) : edit(host.observe(file), request, found.settings());
        List<Change> changes = new ArrayList<>(edit.changes());
        changes.add(Command.of(Command.Kind.BOUNDED, generate)
                .refreshing()
                .causing(question, new GrubSettings.Found(edit.settings(), true, Optional.of(edit.settings())))
                .described("kernel arguments", request + ", and regenerate " + question.configuration()));
        return new Step.Apply(changes, outcomes -> {
            verify(request, host.observe(question));
            return Step.done(result.changed(true));
        });
    }

    private void verify(KernelRequest request, GrubSettings.Found found) {
        if (!request.isMetBy(found.settings())) throw new HostFailure("cannot " + request + ": " + whyUnmet());
        if (!found.entryMeets(request)) {
            throw new HostFailure("cannot " + request + ": the scripts in /etc/grub.d write it otherwise into "
                    + question.configuration());
        }
    }
}
