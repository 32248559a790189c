package hpcplay.history;

import hpcplay.host.Snapshot;
import hpcplay.host.file.FileStatus;
import hpcplay.run.Turn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One change, as the journal holds it from before it is made.
 *
 * @param owner the host whose task it is; its place is another if the task was delegated
 * @param script empty if it holds a secret, or is known only after apply
 * @param secretScript stands for the script of a user's command that holds a secret
 * @param done succeeds if a command's effect is there
 */
public record RunStep(
        int id,
        Turn turn,
        String owner,
        int place,
        Kind kind,
        Optional<Script> script,
        Optional<Data> secretScript,
        Map<String, Data> environment,
        Optional<Data> input,
        Optional<FileEffect> file,
        Optional<Script> done,
        Optional<Inverse> inverse,
        boolean refreshes,
        List<Shown> differences) {

    public enum Kind {
        FILE,
        /** A module's own command. */
        COMMAND,
        /** The user's command. */
        ARBITRARY,
        WAIT,
        REBOOT
    }

    /** Shell text, and the checksums of the functions that it calls. */
    public record Script(String body, List<String> routines) {}

    /**
     * Bytes that the step needs: in the record under their checksum, or else in a file of this name that the user
     * supplies, because they are secret or too large.
     */
    public record Data(Optional<String> checksum, Optional<String> supplied) {}

    /**
     * What the step does to a path.
     *
     * @param attributesOnly whether what is there stays
     * @param secret whether its task had a secret, so that neither old nor new content is shown
     * @param stamp a file's size and time, by which a change of its attributes knows it again
     * @param sharedWith the file that a hard link is made to
     * @param kept the path in the host's store that is to hold what was there
     */
    public record FileEffect(
            String path,
            Snapshot from,
            Snapshot to,
            boolean attributesOnly,
            boolean secret,
            Optional<String> stamp,
            Optional<String> sharedWith,
            Optional<String> kept) {
        public static String stampOf(FileStatus status) {
            return status.size() + " " + (long) status.times().modification();
        }
    }

    public record Inverse(Script script, String phrase) {}

    /** A part of the diff: a phrase, or the checksum of a unified diff. */
    public record Shown(String subject, String phrase, Optional<String> patch) {}

    /** Equal for steps that run the same thing. */
    public List<Object> work() {
        return List.of(script, secretScript, environment, input);
    }

    /** The names of the files that the user must supply for it. */
    public List<String> supplied() {
        return Stream.of(input.stream(), secretScript.stream(), environment.values().stream())
                .flatMap(data -> data)
                .flatMap(data -> data.supplied().stream())
                .toList();
    }

    /** What it is about, such as a path or "unit munge.service". */
    public String subject() {
        return file.map(FileEffect::path)
                .or(() -> differences.stream().map(Shown::subject).findFirst())
                .orElse("");
    }
}
