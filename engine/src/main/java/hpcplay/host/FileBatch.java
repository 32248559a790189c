package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Scratch;
import hpcplay.host.file.Surroundings;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Many new files and directories below one directory that exists, made by a few programs in one request. They are built
 * in a private directory and moved into place whole. It is a short cut: if it fails, each change can be made by itself.
 */
public record FileBatch(List<FileChange> changes) implements Change {
    /** Fewer are made as quickly one by one. */
    private static final int FEWEST = 6;

    private static final int LARGEST_FILE = 256 << 10;
    private static final int MOST_BYTES = 1 << 20;

    /** All names are arguments of one command. */
    private static final int MOST_NAME_BYTES = 100 << 10;

    private static final Mode PRIVATE = new Mode(0600);

    // The payload is read from a file, because bash reads a pipe a byte at a time.
    private static final String SCRIPT = """
            {}
            enter_scratch
            cat >contents && mkdir new && cd new || exit
            {}
            umask 077
            . ../contents
            {}""";

    /** Cuts the changes into runs, in their order. A run of more than one makes a batch. */
    public static List<List<Change>> runs(List<? extends Change> changes) {
        List<List<Change>> runs = new ArrayList<>();
        for (int start = 0; start < changes.size(); ) {
            int length = lengthOfRun(changes.subList(start, changes.size()));
            int end = start + (length < FEWEST ? 1 : length);
            runs.add(List.copyOf(changes.subList(start, end)));
            start = end;
        }
        return runs;
    }

    private static int lengthOfRun(List<? extends Change> changes) {
        if (!isPlain(changes.get(0))) return 0;
        Set<HostPath> directories =
                new HashSet<>(Set.of(((FileChange) changes.get(0)).path().parent()));
        long bytes = 0;
        long nameBytes = 0;
        int length = 0;
        for (Change change : changes) {
            if (!isPlain(change)) break;
            HostPath path = ((FileChange) change).path();
            bytes += change.stdin().map(Payload::size).orElse(0L);
            nameBytes += LosslessText.encode(path.toString()).length;
            if (!directories.contains(path.parent()) || bytes > MOST_BYTES || nameBytes > MOST_NAME_BYTES) break;
            if (change instanceof MakeDirectory) directories.add(path);
            length++;
        }
        return length;
    }

    private static boolean isPlain(Change change) {
        // To be moved, a directory must be open to its owner.
        if (change instanceof MakeDirectory directory)
            return isNew(directory.before(), directory.attributes())
                    && (directory.attributes().mode().bits() & 0700) == 0700;
        return change instanceof WriteFile file
                && isNew(file.before(), file.attributes())
                && file.validator().isEmpty()
                && !file.content().secret()
                && file.stdin().filter(bytes -> bytes.size() <= LARGEST_FILE).isPresent();
    }

    private static boolean isNew(PathState before, Attributes attributes) {
        return !before.exists()
                && before.via().isEmpty()
                && attributes
                        .selinuxType()
                        .equals(before.attributesAs(Kind.FILE).selinuxType());
    }

    private PathState first() {
        return changes.get(0) instanceof WriteFile file ? file.before() : ((MakeDirectory) changes.get(0)).before();
    }

    private HostPath directory() {
        return changes.get(0).path().parent();
    }

    private String nameOf(FileChange change) {
        return "./" + change.path().relativeTo(directory());
    }

    @Override
    public Shell script() {
        List<String> directories = changes.stream()
                .filter(MakeDirectory.class::isInstance)
                .map(this::nameOf)
                .toList();
        List<String> topmost = changes.stream()
                .filter(change -> change.path().depth() == directory().depth() + 1)
                .map(this::nameOf)
                .toList();
        List<Shell> finish = new ArrayList<>(attributeCommands());
        // Where SELinux is on, -Z gives each the type that the policy has for its path.
        finish.add(Shell.of("mv", "-ft", "../..")
                .flag("-Z", first().attributesAs(Kind.FILE).selinuxType().isPresent())
                .operands(topmost));
        return Scratch.entering(Shell.script(
                SCRIPT,
                Passage.into(directory()),
                directories.isEmpty() ? Shell.of("true") : Shell.script("mkdir -- {} || exit", directories),
                Shell.all(finish)));
    }

    /** Files come first, so that a directory is closed or given away only once it is complete. */
    private List<Shell> attributeCommands() {
        Map<Attributes, List<String>> files = new LinkedHashMap<>();
        Map<Attributes, List<String>> directories = new LinkedHashMap<>();
        for (FileChange change : changes) {
            if (change instanceof WriteFile file)
                files.computeIfAbsent(file.attributes(), key -> new ArrayList<>())
                        .add(nameOf(file));
            if (change instanceof MakeDirectory made)
                directories
                        .computeIfAbsent(made.attributes(), key -> new ArrayList<>())
                        .add(nameOf(made));
        }
        Surroundings around = first().surroundings();
        List<Shell> commands = new ArrayList<>();
        files.forEach((wanted, names) ->
                commands.addAll(wanted.commandsFrom(around.fresh(Kind.FILE).with(PRIVATE), Kind.FILE, names)));
        directories.forEach((wanted, names) ->
                commands.addAll(wanted.commandsFrom(around.fresh(Kind.DIRECTORY), Kind.DIRECTORY, names)));
        return commands;
    }

    @Override
    public Optional<Payload> stdin() {
        ByteArrayOutputStream contents = new ByteArrayOutputStream();
        for (FileChange change : changes) {
            if (!(change instanceof WriteFile file)) continue;
            Shell write = Shell.script(
                    "{} >{} || exit\n", Shell.printing(file.content().bytes()), nameOf(file));
            contents.writeBytes(LosslessText.encode(write.text()));
        }
        return Optional.of(Content.payloadOf(contents.toByteArray()));
    }

    @Override
    public List<Difference> differences(Host host) {
        return changes.stream()
                .flatMap(change -> change.differences(host).stream())
                .toList();
    }
}
