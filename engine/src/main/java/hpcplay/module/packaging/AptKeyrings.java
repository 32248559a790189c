package hpcplay.module.packaging;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys that apt trusts for every source, or those of one keyring. They are edited as files, with no gpg. */
final class AptKeyrings {
    private final Optional<HostPath> only;
    private final Host host;
    private final AptFolders.Places apt;
    private final List<PathState> files;

    AptKeyrings(Optional<HostPath> only, Host host) {
        this.only = only;
        this.host = host;
        this.apt = host.observe(new AptFolders());
        this.files = only.isPresent()
                ? Stream.of(host.observe(PathQuery.content(only.get())).followed())
                        .filter(PathState::exists)
                        .toList()
                : AptFolders.read(apt.keyring().stream().toList(), apt.keyrings(), "[^.].*\\.(gpg|asc)", host);
    }

    /** The fingerprints of the keys and subkeys that have not expired. */
    List<String> valid() {
        Instant now = Instant.now();
        return files.stream()
                .flatMap(file -> keys(file).stream())
                .flatMap(key -> key.validAt(now).stream())
                .distinct()
                .toList();
    }

    boolean trusts(String id) {
        return valid().stream().anyMatch(print -> print.endsWith(id));
    }

    /** Each takes the place of an earlier form of itself in the same file. */
    List<Change> adding(List<PgpKey> offered) {
        HostPath path = only.or(apt::keyring)
                .orElseGet(() ->
                        apt.keyrings().resolve(PgpKey.ending(offered.get(0).fingerprint(), 16) + ".gpg"));
        PathState file = host.observe(PathQuery.content(path)).followed();
        List<PgpKey> keys = new ArrayList<>(file.exists() ? keys(file) : List.of());
        if (keys.isEmpty() && file.exists() && file.existing().size() > 0) {
            throw new HostFailure(
                    path + " is not a keyring that apt can read; remove it, or make it anew with" + " 'gpg --export'");
        }
        keys.removeIf(old -> offered.stream().anyMatch(key -> key.fingerprint().equals(old.fingerprint())));
        keys.addAll(offered);
        return holding(file, keys);
    }

    /** A link among the keyrings is replaced, because what it leads to belongs to a package. */
    List<Change> removing(String id) {
        List<Change> changes = new ArrayList<>();
        for (PathState file : files) {
            List<PgpKey> keys = new ArrayList<>(keys(file));
            if (keys.removeIf(key -> key.has(id)))
                changes.addAll(keys.isEmpty() ? SourceFile.gone(file) : holding(file, keys));
        }
        return changes;
    }

    private static List<PgpKey> keys(PathState file) {
        return PgpKey.allIn(file.followed().readable());
    }

    /** apt tells the form by the name. */
    private static List<Change> holding(PathState file, List<PgpKey> keys) {
        byte[] packets = PgpKey.bytes(keys);
        Content content =
                file.path().name().endsWith(".asc") ? Content.of(Armour.encode(packets)) : Content.of(packets);
        return SourceFile.holding(file, content, Optional.empty());
    }
}
