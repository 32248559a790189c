package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One entry of {@code cluster_shares}.
 *
 * @param source empty for a folder that the storage host exports
 * @param mode of that folder, or of a bind's source, if the entry names one
 * @param packages the client, if the entry names it
 */
record Share(
        HostPath path,
        Optional<String> source,
        String type,
        List<String> options,
        Optional<String> mode,
        List<String> packages) {
    private static final List<String> KEYS = List.of("path", "source", "type", "options", "mode", "packages");
    private static final Map<String, String> OTHER_NAMES =
            Map.of("cephfs", "ceph", "gluster", "glusterfs", "bind", "none");

    /** What a node needs in order to boot and to run its daemons without the server. */
    private static final Pattern SYSTEM_FOLDER = Pattern.compile(
            "/(|root|usr(/local(/s?bin|/libexec)?)?|var(/(lib|local|log|spool))?)|/(boot|dev|etc|proc|run|sys|(usr/)?(s?bin|lib|lib64))(/.*)?");

    static List<Share> parseAll(Value written) {
        if (!(written instanceof Value.Seq list)) {
            throw new HostFailure(
                    "cluster_shares must be a list, such as [/home, /scratch], not " + PythonText.repr(written));
        }
        List<Share> shares = list.items().stream().map(Share::parse).toList();
        for (int i = 0; i < shares.size(); i++) {
            for (Share earlier : shares.subList(0, i)) shares.get(i).refuseOverlap(earlier);
        }
        return shares;
    }

    private static Share parse(Value written) {
        Value mapping = written instanceof Value.Dict ? written : Fields.of("path", written);
        String subject = "cluster_shares: " + new Fields("an entry of cluster_shares", mapping).text("path");
        Fields entry = new Fields(subject, mapping);
        entry.refuseOtherKeys(subject, KEYS);
        Optional<String> source = entry.find("source").map(PythonText::str);
        if (source.filter(text -> !text.matches("[^\\s-]\\S*")).isPresent()) {
            throw entry.wrong("source", "a remote file system or a folder, with no space in it");
        }
        String type = type(entry, source);
        Share share = new Share(path(entry), source, type, options(entry, type), mode(entry), entry.words("packages"));
        if (share.isBind() && !source.orElse("").startsWith("/")) throw entry.wrong("source", "an absolute path");
        if (share.mode.isPresent() && source.isPresent() && !share.isBind()) {
            throw entry.wrong("mode", "left out, and set on the share's own server");
        }
        return share;
    }

    private static HostPath path(Fields entry) {
        String path = entry.text("path");
        if (!path.matches("(/\\w[\\w.-]*)+/?")) {
            throw entry.wrong("path", "an absolute path of letters, digits, '.', '_' and '-'");
        }
        if (SYSTEM_FOLDER.matcher(HostPath.of(path).toString()).matches()) {
            throw entry.wrong("path", "a folder that the system can boot without");
        }
        return HostPath.of(path);
    }

    private static String type(Fields entry, Optional<String> source) {
        Optional<String> given = entry.find("type")
                .map(type -> PythonText.str(type).toLowerCase(Locale.ROOT))
                .map(type -> OTHER_NAMES.getOrDefault(type, type));
        if (given.filter(type -> !type.matches("\\w[\\w.-]*")).isPresent())
            throw entry.wrong("type", "a name, such as nfs");
        if (source.isEmpty()) {
            if (given.orElse("nfs").matches("nfs4?")) return "nfs";
            throw entry.wrong("type", "nfs, unless the entry has a 'source'");
        }
        if (given.isPresent()) return given.get();
        if (source.get().matches("/[^/].*")) return "none";
        if (source.get().matches("[^@,/]+:/.*")) return "nfs";
        return entry.text("type");
    }

    private static List<String> options(Fields entry, String type) {
        List<String> options = new ArrayList<>(entry.words("options"));
        if (options.stream().anyMatch(option -> option.matches("(secret|pass|password)=.*"))) {
            throw new HostFailure("cluster_shares: the options of " + entry.text("path") + " hold a secret, which every"
                    + " user could read in /etc/fstab; name a file with secretfile= or credentials= instead");
        }
        if (options.contains("noauto")) throw entry.wrong("options", "without noauto, as jobs wait for the share");
        if (type.equals("none") && !options.contains("bind") && !options.contains("rbind")) options.add(0, "bind");
        return List.copyOf(options);
    }

    private static Optional<String> mode(Fields entry) {
        // YAML reads 0755 as 493, and 1777 as a decimal number.
        if (entry.find("mode")
                .filter(mode ->
                        !(mode instanceof Value.Text text && text.value().matches("[0-7]{3,4}")))
                .isPresent()) {
            throw entry.wrong("mode", "octal and in quotes, such as \"1777\"");
        }
        return entry.find("mode").map(PythonText::str);
    }

    private void refuseOverlap(Share other) {
        if (path.equals(other.path)) throw new HostFailure("cluster_shares has " + path + " twice");
        if (path.isWithin(other.path) || other.path.isWithin(path)) {
            throw new HostFailure("cluster_shares has %s and %s, but one share cannot lie within another"
                    .formatted(other.path, path));
        }
    }

    boolean isExported() {
        return source.isEmpty();
    }

    boolean isBind() {
        return options.contains("bind") || options.contains("rbind");
    }

    boolean isNfs() {
        return type.matches("nfs4?");
    }
}
