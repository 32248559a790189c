package hpcplay.history;

import hpcplay.host.file.Content;
import hpcplay.transport.Shell;
import hpcplay.value.LosslessText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A record's contents, each stored once under its SHA-1. Threads may share it. */
public final class Blobs {
    /** Larger content is left for the user to supply. */
    static final int LARGEST = 8 << 20;

    private final Path folder;
    private final Map<String, Boolean> stored = new ConcurrentHashMap<>();

    private final Map<String, String> routines = new ConcurrentHashMap<>();

    Blobs(Path record) {
        this.folder = record.resolve("blobs");
    }

    /** Content that is stored already is not read again. */
    String put(Content content) {
        String known = content.checksum().orElseThrow();
        if (stored.containsKey(known)) return known;
        // A file may have changed since its checksum was taken.
        byte[] bytes = content.bytes();
        String checksum = Content.of(bytes).checksum().orElseThrow();
        stored.computeIfAbsent(checksum, name -> {
            if (stored.isEmpty()) PrivateFiles.folder(folder);
            PrivateFiles.create(folder.resolve(name), bytes);
            return true;
        });
        return checksum;
    }

    String put(String text) {
        return put(Content.of(text));
    }

    RunStep.Script put(Shell script) {
        return new RunStep.Script(
                script.body(),
                script.routines().stream()
                        .map(text -> routines.computeIfAbsent(text, this::put))
                        .toList());
    }

    public byte[] bytes(String checksum) {
        try {
            return Files.readAllBytes(folder.resolve(checksum));
        } catch (IOException e) {
            throw new HistoryException("the record is damaged: cannot read " + folder.resolve(checksum));
        }
    }

    public String text(String checksum) {
        return LosslessText.decode(bytes(checksum));
    }

    public Shell shell(RunStep.Script script) {
        return Shell.stored(
                script.body(), script.routines().stream().map(this::text).toList());
    }
}
