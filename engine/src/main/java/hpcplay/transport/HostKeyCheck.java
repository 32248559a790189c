package hpcplay.transport;

import static hpcplay.transport.KnownHostsFile.AUTHORITY;
import static hpcplay.transport.KnownHostsFile.REVOKED;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import hpcplay.transport.KnownHostsFile.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges the key that a host shows in one handshake. jsch's own check accepts changed and revoked keys. */
final class HostKeyCheck implements HostKeyRepository {
    private static final Logger LOG = LoggerFactory.getLogger(HostKeyCheck.class);

    /** Held from looking a new key up to recording it, so that two handshakes with one host ask once. */
    private static final Object RECORDING = new Object();

    private final SshSettings settings;
    private final Prompt operator;
    private final Runnable onChangedKey;
    private final String bareName;
    private final String name;
    private final List<Entry> entries;
    private Optional<String> refusal = Optional.empty();
    private boolean confirmed;

    /** {@code onChangedKey} runs when a changed key is let pass because checking is off. */
    HostKeyCheck(SshSettings settings, Prompt operator, Runnable onChangedKey) {
        this.settings = settings;
        this.operator = operator;
        this.onChangedKey = onChangedKey;
        Optional<String> alias = settings.find("HostKeyAlias");
        bareName = alias.orElse(settings.host()).toLowerCase(Locale.ROOT);
        name = alias.isPresent() || settings.port() == 22 ? bareName : "[" + bareName + "]:" + settings.port();
        entries = lookUp(name);
    }

    /** Why the key was refused. It stays out of jsch's exceptions, whose text is sent to the host. */
    Optional<String> refusal() {
        return refusal;
    }

    /** Whether the operator was asked about the key, and trusted it. */
    boolean wasConfirmed() {
        return confirmed;
    }

    boolean hasAuthority() {
        return marked(entries, AUTHORITY).findAny().isPresent();
    }

    @Override
    public int check(String host, byte[] blob) {
        SshKey key = SshKey.of(blob);
        if (isKnown(entries, key)) return OK;
        synchronized (RECORDING) {
            refusal = judge(lookUp(name), key);
        }
        return refusal.isEmpty() ? OK : NOT_INCLUDED;
    }

    private Optional<String> judge(List<Entry> current, SshKey key) {
        if (isKnown(current, key)) return Optional.empty();
        Optional<Entry> other = marked(current, "").findFirst();
        // As in ssh, a key on file for the bare name also stands for other ports.
        List<Entry> bare = other.isEmpty() ? lookUp(bareName) : List.of();
        Optional<Entry> revocation = entryFor(current, REVOKED, key).or(() -> entryFor(bare, REVOKED, key));
        if (revocation.isPresent()) {
            return Optional.of("its host key, " + describe(key) + ", is revoked in "
                    + revocation.get().place() + ". Give the host new keys from its console"
                    + " (rm /etc/ssh/ssh_host_*; ssh-keygen -A; then restart sshd)"
                    + other.map(old -> ", and forget the old one with: " + forgetting(old))
                            .orElse(""));
        }
        if (isKnown(bare, key)) return Optional.empty();
        return other.isPresent() ? judgeChanged(other.get(), key) : judgeUnknown(key);
    }

    private Optional<String> judgeChanged(Entry old, SshKey key) {
        if (!settings.isOn("StrictHostKeyChecking")) {
            LOG.warn(
                    "{}: its host key has changed to {}, but checking is off. If the host was reinstalled, run: {}",
                    settings.label(),
                    describe(key),
                    forgetting(old));
            onChangedKey.run();
            return Optional.empty();
        }
        return Optional.of("its host key has changed: it shows " + describe(key) + ", which is not the key in "
                + old.place() + ". Someone may be intercepting the connection. If the host was reinstalled, run: "
                + forgetting(old));
    }

    private Shell forgetting(Entry old) {
        return Shell.of("ssh-keygen", "-f", old.file().toString(), "-R", name);
    }

    private Optional<String> judgeUnknown(SshKey key) {
        boolean trusted = switch (settings.get("StrictHostKeyChecking")) {
            case "no", "false", "accept-new" -> true;
            case "ask" -> operatorTrusts(key);
            default -> false;
        };
        if (!trusted) {
            return Optional.of("the host key of " + name + " is not known (" + describe(key)
                    + "). Log in once with ssh to check and record it, or trust new hosts with"
                    + " ansible_ssh_common_args='-o StrictHostKeyChecking=accept-new'");
        }
        settings.files("UserKnownHostsFile").stream().findFirst().ifPresent(file -> record(file, key));
        return Optional.empty();
    }

    private boolean operatorTrusts(SshKey key) {
        String question = settings.label() + ": the host key of " + name + " is not known.\nIt shows " + describe(key)
                + ".\nTrust it (yes/no/fingerprint)? ";
        confirmed = operator.ask(question)
                .map(String::strip)
                .filter(answer -> answer.matches("(?i)y|yes") || answer.equals(key.fingerprint()))
                .isPresent();
        return confirmed;
    }

    private void record(Path file, SshKey key) {
        try {
            new KnownHostsFile(file).append(name, settings.isOn("HashKnownHosts"), key);
            LOG.debug("{}: added its host key to {}", settings.label(), file);
        } catch (IOException e) {
            LOG.warn("{}: cannot add its host key to {}: {}", settings.label(), file, e.toString());
        }
    }

    private List<Entry> lookUp(String host) {
        List<Entry> found = new ArrayList<>();
        for (String option : List.of("UserKnownHostsFile", "GlobalKnownHostsFile")) {
            for (Path file : settings.files(option)) {
                try {
                    found.addAll(new KnownHostsFile(file).entriesFor(host));
                } catch (IOException e) {
                    throw settings.failure("cannot read the known hosts in " + file + ": " + e);
                }
            }
        }
        return found;
    }

    private static boolean isKnown(List<Entry> entries, SshKey key) {
        return entryFor(entries, "", key).isPresent()
                && entryFor(entries, REVOKED, key).isEmpty();
    }

    private static Optional<Entry> entryFor(List<Entry> entries, String marker, SshKey key) {
        return marked(entries, marker).filter(entry -> entry.key().equals(key)).findFirst();
    }

    private static Stream<Entry> marked(List<Entry> entries, String marker) {
        return entries.stream().filter(entry -> entry.marker().equals(marker));
    }

    private static String describe(SshKey key) {
        return key.type() + " " + key.fingerprint();
    }

    /** jsch checks certificates against these. They are matched to the host already. */
    @Override
    public HostKey[] getHostKey() {
        return forJsch(entries.stream());
    }

    /** jsch asks first for the key types among these. */
    @Override
    public HostKey[] getHostKey(@Nullable String host, @Nullable String type) {
        return forJsch(marked(entries, ""));
    }

    private static HostKey[] forJsch(Stream<Entry> entries) {
        List<HostKey> keys = new ArrayList<>();
        entries.filter(entry -> entry.key().type().matches("ssh-(rsa|ed25519)|ecdsa-sha2-nistp\\d+"))
                .forEach(entry -> {
                    try {
                        keys.add(new HostKey(
                                entry.marker(), "*", HostKey.GUESS, entry.key().blob(), ""));
                    } catch (JSchException e) {
                        LOG.debug("{}: {}", entry.place(), e.getMessage());
                    }
                });
        return keys.toArray(HostKey[]::new);
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return name;
    }

    @Override
    public void add(HostKey key, UserInfo user) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void remove(String host, String type) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void remove(String host, String type, byte[] key) {
        throw new UnsupportedOperationException();
    }
}
