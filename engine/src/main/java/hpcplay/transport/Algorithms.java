package hpcplay.transport;

import com.jcraft.jsch.Session;
import java.util.List;
import java.util.stream.Stream;

/** The algorithms that both the user's ssh settings and jsch on Java 17 allow, the cheapest first. */
final class Algorithms {
    private static final String KEY_EXCHANGES = """
            curve25519-sha256 curve25519-sha256@libssh.org ecdh-sha2-nistp256 ecdh-sha2-nistp384 ecdh-sha2-nistp521
            diffie-hellman-group14-sha256 diffie-hellman-group-exchange-sha256 diffie-hellman-group16-sha512
            diffie-hellman-group18-sha512 diffie-hellman-group14-sha1 diffie-hellman-group-exchange-sha1""";
    // Without the JVM's optimising compiler, GCM costs about twice as much as CTR with its MAC.
    private static final String CIPHERS =
            "aes128-ctr aes192-ctr aes256-ctr aes128-gcm@openssh.com aes256-gcm@openssh.com aes128-cbc aes256-cbc";
    private static final String MACS = """
            hmac-sha2-256-etm@openssh.com hmac-sha2-512-etm@openssh.com hmac-sha2-256 hmac-sha2-512
            hmac-sha1-etm@openssh.com hmac-sha1""";
    private static final String HOST_KEYS =
            "ssh-ed25519 ecdsa-sha2-nistp256 ecdsa-sha2-nistp384 ecdsa-sha2-nistp521 rsa-sha2-512 rsa-sha2-256 ssh-rsa";

    private Algorithms() {}

    /** Host certificates are asked for only where an authority is on file to check them against. */
    static void choose(Session session, SshSettings settings, boolean certificates) {
        String hostKeys =
                (certificates ? HOST_KEYS.replaceAll("\\S+", "$0-cert-v01@openssh.com") + " " : "") + HOST_KEYS;
        session.setConfig("kex", allowed(settings, "KexAlgorithms", KEY_EXCHANGES));
        session.setConfig("server_host_key", allowed(settings, "HostKeyAlgorithms", hostKeys));
        for (String direction : List.of("c2s", "s2c")) {
            session.setConfig("cipher." + direction, allowed(settings, "Ciphers", CIPHERS));
            session.setConfig("mac." + direction, allowed(settings, "MACs", MACS));
            if (settings.isOn("Compression")) session.setConfig("compression." + direction, "zlib@openssh.com,none");
        }
        // OpenSSH 8.5 renamed this option.
        settings.find("PubkeyAcceptedAlgorithms")
                .or(() -> settings.find("PubkeyAcceptedKeyTypes"))
                .ifPresent(list -> session.setConfig("PubkeyAcceptedAlgorithms", list));
        settings.find("CASignatureAlgorithms").ifPresent(list -> session.setConfig("ca_signature_algorithms", list));
        // Otherwise jsch tries out each optional algorithm, for each connection.
        for (String check : List.of("CheckKexes", "CheckCiphers", "CheckMacs", "CheckSignatures")) {
            session.setConfig(check, "");
        }
    }

    private static String allowed(SshSettings settings, String option, String supported) {
        List<String> wanted = List.of(settings.get(option).split(","));
        List<String> common =
                Stream.of(supported.split("\\s")).filter(wanted::contains).toList();
        if (common.isEmpty()) {
            throw settings.failure("the ssh option " + option + " allows nothing that hpcplay has; add one of: "
                    + supported.replaceAll("\\s", ", "));
        }
        return String.join(",", common);
    }
}
