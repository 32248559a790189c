package hpcplay.host;

import hpcplay.host.file.FileObservation;
import hpcplay.host.file.FileOverlay;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PredictedFiles;
import hpcplay.host.system.KernelCommandLine;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a dry run has so far pretended to do to one host. It lies over the real state for the whole run. */
public final class Prediction {
    private final Answers effects = new Answers();
    private final FileOverlay files = new FileOverlay();
    private final Set<HostPath> unknownPaths = ConcurrentHashMap.newKeySet();
    private volatile boolean openEnded;
    private volatile boolean lostTrack;

    /** The host as it would be by now. Changes to it are only noted here. */
    public PredictedMachine over(Host real) {
        return new PredictedMachine(this, real);
    }

    /** Whether a predicted command or install may have done things that we cannot list. */
    public boolean openEnded() {
        return openEnded;
    }

    /** Notes a task that may do anything, as one that could not be planned. */
    public void noteUnplanned() {
        openEnded = true;
    }

    /** Notes a path that a task which could not be planned may change. */
    public void noteUnknown(HostPath path) {
        unknownPaths.add(path);
        openEnded = true;
    }

    /** Notes that it is not known which tasks and variables the real run has from here on. */
    public void noteLostTrack() {
        lostTrack = true;
    }

    public boolean lostTrack() {
        return lostTrack;
    }

    <T> T observe(Observation<T> observation, Host real) {
        if (!(observation instanceof FileObservation<T> question))
            return effects.find(observation).orElseGet(() -> real.observe(observation));
        for (HostPath path : unknownPaths) {
            if (question.readsContentOf(path)) throw HostFailure.missing("the content of " + path);
        }
        return observeFiles(question, real);
    }

    private synchronized <T> T observeFiles(FileObservation<T> question, Host real) {
        return files.isEmpty() ? real.observe(question) : question.predict(new PredictedFiles(files, real));
    }

    synchronized void note(Change change, Host real) {
        if (change instanceof FileChange file) file.predict(new PredictedFiles(files, real));
        if (change instanceof WriteFile write && !write.content().known()) openEnded = true;
        if (change instanceof Reboot) {
            effects.put(new Effect<>(new KernelCommandLine(), Optional.empty()));
            openEnded = true;
        }
        if (change instanceof Command command) {
            command.effects().forEach(effects::put);
            command.fileEffects().forEach(file -> note(file, real));
            // Whether the user's own command changes anything is for its task to say.
            if (command.kind() == Command.Kind.OPEN_ENDED) openEnded = true;
        }
    }
}
