package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Digest;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Principal;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How results describe a file, under Ansible's names. */
public final class FileFields {
    private static final List<String> PERMISSIONS =
            List.of("xoth", "woth", "roth", "xgrp", "wgrp", "rgrp", "xusr", "wusr", "rusr");

    private FileFields() {}

    /** What every module that manages a file returns about it. */
    public static Result summary(PathState state) {
        if (!state.exists()) return Result.ok().with("state", "absent");
        FileStatus status = state.existing();
        return Result.ok()
                .with("state", stateName(status))
                .with("uid", id(status.attributes().owner()))
                .with("gid", id(status.attributes().group()))
                .with("owner", status.attributes().owner().name())
                .with("group", status.attributes().group().name())
                .with("mode", (status.mode().bits() > 0777 ? "0" : "") + status.mode())
                .with("size", size(state));
    }

    /** What {@code stat} and {@code find} return. */
    static Map<String, Object> details(HostPath path, FileStatus status) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("path", path.toString());
        fields.put("mode", status.mode().toString());
        for (Kind kind : Kind.values()) fields.put(flagName(kind), status.kind() == kind);
        fields.put("uid", id(status.attributes().owner()));
        fields.put("gid", id(status.attributes().group()));
        name(status.attributes().owner()).ifPresent(name -> fields.put("pw_name", name));
        name(status.attributes().group()).ifPresent(name -> fields.put("gr_name", name));
        fields.put("size", status.size());
        fields.put("inode", status.inode().number());
        fields.put("dev", status.inode().device());
        fields.put("nlink", status.linkCount());
        fields.put("atime", status.times().access());
        fields.put("mtime", status.times().modification());
        fields.put("ctime", status.times().change());
        for (int bit = PERMISSIONS.size() - 1; bit >= 0; bit--) {
            fields.put(PERMISSIONS.get(bit), status.mode().hasAny(1 << bit));
        }
        fields.put("isuid", status.mode().hasAny(Mode.SET_USER));
        fields.put("isgid", status.mode().hasAny(Mode.SET_GROUP));
        return fields;
    }

    /** Empty unless the state has its SHA-1, which only a regular file that can be read has. */
    static Optional<Value> checksum(PathState state, Algorithm algorithm, Host host) {
        return state.content()
                .map(content -> content.derived(
                        algorithm == Algorithm.SHA1
                                ? content.checksum()
                                : host.observe(new Digest(state.path(), algorithm))));
    }

    static Value size(PathState state) {
        boolean unknown = state.content().filter(content -> !content.known()).isPresent();
        return unknown ? Value.UNKNOWN : Value.of(state.existing().size());
    }

    private static Value id(Principal principal) {
        return principal.id().map(Values::from).orElse(Value.UNKNOWN);
    }

    private static Optional<String> name(Principal principal) {
        return Optional.of(principal.name())
                .filter(name -> !principal.id().map(String::valueOf).equals(Optional.of(name)));
    }

    private static String stateName(FileStatus status) {
        if (status.kind() == Kind.DIRECTORY) return "directory";
        if (status.kind() == Kind.LINK) return "link";
        return status.linkCount() > 1 ? "hard" : "file";
    }

    private static String flagName(Kind kind) {
        return switch (kind) {
            case FILE -> "isreg";
            case DIRECTORY -> "isdir";
            case LINK -> "islnk";
            case FIFO -> "isfifo";
            case CHARACTER_DEVICE -> "ischr";
            case BLOCK_DEVICE -> "isblk";
            case SOCKET -> "issock";
        };
    }
}
