package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;
import static hpcplay.module.hpc.determined.Requirement.Cause.VERSION;

import java.util.List;
import java.util.Optional;

/**
 * Whether an ordinary user can use a worker's runtime.
 *
 * @param job what the same look at the folders found inside the check's job
 */
record RuntimeSetup(Answers survey, Answer job) {
    static final Requirement READY = new Requirement(
            "Container setup", "the suid part, or rootless with local, writable folders", CONFIGURATION);

    private record Folder(String name, String type, boolean writable, String path) {
        static Optional<Folder> find(Answer answer, String name) {
            return answer.find("^" + name + " (\\S+ (?:un)?writable .*)")
                    .map(line -> line.split(" ", 3))
                    .map(words -> new Folder(name, words[0], words[1].equals("writable"), words[2]));
        }
    }

    Finding judge(String runtime) {
        Answer folders = survey.get("runtime folders");
        return switch (runtime) {
            case "podman" -> READY.measuredBy(folders, this::podman);
            case "enroot" -> READY.measuredBy(folders, this::enroot);
            default -> suid(runtime);
        };
    }

    private Finding suid(String runtime) {
        Answer answer = survey.get(runtime + " suid");
        return answer.exited(1)
                ? READY.causedBy(VERSION).fail("no starter-suid", "Install the package " + runtime + "-suid.")
                : READY.measuredBy(answer, there -> READY.pass("starter-suid is there"));
    }

    private Finding podman(Answer answer) {
        Optional<Folder> images = Folder.find(answer, "graphroot");
        Optional<Folder> state = Folder.find(answer, "runroot");
        if (images.isEmpty() || state.isEmpty() || images.get().type().equals("unknown")) {
            return READY.unmeasured("Podman's folders were not found");
        }
        List<String> lines = answer.lines();
        if (lines.contains("lacks user namespaces")) {
            return READY.fail("no user namespaces", "Allow them, as with the sysctl user.max_user_namespaces.");
        }
        String fix =
                "Set rootless_storage_path in /etc/containers/storage.conf to a local folder that users can write.";
        if (FileSystem.isRemote(images.get().type())) {
            return READY.fail(
                    "graphroot %s is on %s"
                            .formatted(images.get().path(), images.get().type()),
                    fix);
        }
        return unwritable(images.get(), fix)
                .or(() -> unwritable(state.get(), "Set runroot in the user's storage.conf to a local folder."))
                .or(() -> answer.find("^lacks (.*)")
                        .map(what -> READY.warn(
                                "no " + what + ", so images with several user ids fail",
                                "Install newuidmap, and give the users lines in /etc/subuid and /etc/subgid.")))
                .orElseGet(() -> READY.pass("rootless, graphroot local, runroot writable"));
    }

    private Finding enroot(Answer answer) {
        return Folder.find(answer, "ENROOT_RUNTIME_PATH")
                .map(folder -> unwritable(folder, "Set it in /etc/enroot/enroot.conf to a folder that users can write.")
                        .orElseGet(() -> READY.pass("ENROOT_RUNTIME_PATH writable")))
                .orElseGet(() -> READY.unmeasured("Enroot's folder was not found"));
    }

    /** A prolog may make the folder for each job, so it takes a job to prove it unusable. */
    private Optional<Finding> unwritable(Folder folder, String fix) {
        Optional<Folder> inJob = Folder.find(job, folder.name());
        if (folder.writable()) return Optional.empty();
        String found = folder.name() + " " + folder.path() + " is not writable";
        if (inJob.isEmpty()) return Optional.of(READY.warn(found + " outside a job", fix));
        return Optional.of(
                inJob.get().writable()
                        ? READY.warn(
                                found + " outside a job, but was in the check's job", "None, if a prolog makes it.")
                        : READY.fail(found, fix));
    }
}
