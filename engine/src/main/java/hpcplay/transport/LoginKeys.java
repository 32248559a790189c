package hpcplay.transport;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import com.jcraft.jsch.SSHAgentConnector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys to offer a host. Their order matters, because sshd allows only six tries. */
final class LoginKeys {
    /** ssh lists these whether or not they exist. */
    private static final String DEFAULT_FILES = "~/.ssh/id_";

    private final Map<Path, KeyFile> files = new ConcurrentHashMap<>();

    /** Configured keys first, then the agent's others, then default keys that would need a passphrase. */
    List<Identity> offer(SshSettings settings, Prompt prompt) {
        Map<SshKey, Key> agentKeys = new LinkedHashMap<>();
        settings.agent()
                .map(LoginKeys::agent)
                .map(IdentityRepository::getIdentities)
                .ifPresent(identities -> {
                    for (Identity identity : identities) {
                        SshKey key = SshKey.of(identity.getPublicKeyBlob());
                        agentKeys.put(
                                key,
                                new Key(
                                        "the agent's " + identity.getName(),
                                        key,
                                        (data, algorithm) ->
                                                Optional.ofNullable(identity.getSignature(data, algorithm))));
                    }
                });
        List<Key> keys = new ArrayList<>();
        List<Key> lastResort = new ArrayList<>();
        for (String name : names(settings)) {
            KeyFile file = file(settings, name);
            file.publicKey(prompt).ifPresent(key -> {
                Key held = agentKeys.remove(key);
                if (held != null) {
                    keys.add(held);
                } else if (file.problem().isEmpty()) {
                    Key own = new Key(name, key, (data, algorithm) -> file.sign(data, algorithm, prompt));
                    (file.isLocked() && name.startsWith(DEFAULT_FILES) ? lastResort : keys).add(own);
                }
            });
        }
        if (!settings.isOn("IdentitiesOnly")) keys.addAll(agentKeys.values());
        keys.addAll(lastResort);
        return withCertificates(keys, certificates(settings));
    }

    /** What is wrong with the key files, for the message after a failed login. */
    List<String> problems(SshSettings settings) {
        return names(settings).stream()
                .filter(name -> !name.startsWith(DEFAULT_FILES) || Files.exists(settings.path(name)))
                .flatMap(name ->
                        file(settings, name).problem().map(problem -> "the key " + name + " " + problem).stream())
                .toList();
    }

    static IdentityRepository agent(Path socket) {
        try {
            return new AgentIdentityRepository(new SSHAgentConnector(socket));
        } catch (AgentProxyException e) {
            throw new IllegalStateException("jsch lacks its Java 16 classes; the jar must be Multi-Release", e);
        }
    }

    private KeyFile file(SshSettings settings, String name) {
        Path path = settings.path(name);
        // A missing file is not remembered, since a task may yet make it.
        return Files.exists(path) ? files.computeIfAbsent(path, KeyFile::new) : new KeyFile(path);
    }

    private static List<String> names(SshSettings settings) {
        return settings.all("IdentityFile").stream()
                .filter(name -> !name.equals("none"))
                .toList();
    }

    private static List<SshKey> certificates(SshSettings settings) {
        return Stream.concat(
                        settings.all("CertificateFile").stream(),
                        names(settings).stream().map(name -> name + "-cert.pub"))
                .flatMap(name -> KeyFile.readPublic(settings.path(name)).stream())
                .toList();
    }

    private static List<Identity> withCertificates(List<Key> keys, List<SshKey> certificates) {
        List<Identity> identities = new ArrayList<>();
        for (Key key : keys) {
            certificates.stream()
                    .filter(certificate -> certificate.certifies(key.shown))
                    .forEach(certificate -> identities.add(key.showing(certificate)));
            identities.add(key);
        }
        return identities;
    }

    /** It never calls itself encrypted, or jsch would want a passphrase before any host has accepted it. */
    private record Key(String name, SshKey shown, BiFunction<byte[], String, Optional<byte[]>> signer)
            implements Identity {
        Key showing(SshKey certificate) {
            return new Key(
                    "the certificate of " + name,
                    certificate,
                    (data, algorithm) -> signer.apply(data, algorithm.replace("-cert-v01@openssh.com", "")));
        }

        @Override
        public byte @Nullable [] getSignature(byte[] data, String algorithm) {
            return signer.apply(data, algorithm).orElse(null);
        }

        @Override
        public byte @Nullable [] getSignature(byte[] data) {
            return getSignature(data, getAlgName());
        }

        @Override
        public byte[] getPublicKeyBlob() {
            return shown.blob();
        }

        @Override
        public String getAlgName() {
            return shown.type();
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isEncrypted() {
            return false;
        }

        @Override
        public boolean setPassphrase(byte[] passphrase) {
            return true;
        }

        @Override
        public void clear() {}
    }
}
