package hpcplay.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A file in the known_hosts format of sshd(8). */
public record KnownHostsFile(Path path) {
    static final String REVOKED = "@revoked";
    static final String AUTHORITY = "@cert-authority";

    public static final String HASHED = "|1|";
    private static final Pattern BLANKS = Pattern.compile("[ \t]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    /** One line. Its marker is empty for a host's own key. */
    record Entry(String marker, SshKey key, Path file, int line) {
        String place() {
            return file + ":" + line;
        }
    }

    /** The entries for a name, which is in lower case. A missing file has none. */
    List<Entry> entriesFor(String name) throws IOException {
        List<Entry> entries = new ArrayList<>();
        Mac mac = newMac();
        List<String> lines = read().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String[] fields = BLANKS.split(lines.get(i).strip(), 5);
            int first = fields[0].startsWith("@") ? 1 : 0;
            if (fields.length < first + 3 || fields[0].startsWith("#")) continue;
            try {
                if (!matches(fields[first], name, mac)) continue;
                entries.add(new Entry(first == 0 ? "" : fields[0], new SshKey(fields[first + 2]), path, i + 1));
            } catch (IllegalArgumentException e) {
                // ssh passes over a damaged line too.
            }
        }
        return entries;
    }

    /** Adds one line and rewrites nothing, so that other programs' additions survive. */
    void append(String name, boolean hashed, SshKey key) throws IOException {
        Path folder = path.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        String line = (hashed ? hash(name) : name) + " " + key.type() + " " + key.base64() + "\n";
        try (FileChannel file = FileChannel.open(path, CREATE, APPEND)) {
            String before = read();
            String separator = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
            file.write(ByteBuffer.wrap((separator + line).getBytes(ISO_8859_1)));
        }
    }

    private String read() throws IOException {
        return Files.exists(path) ? Files.readString(path, ISO_8859_1) : "";
    }

    /** Whether a line's list of patterns, or its hashed name, covers a name in lower case. A damaged hash does not. */
    public static boolean matches(String hosts, String name) {
        try {
            return matches(hosts, name, newMac());
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static boolean matches(String hosts, String name, Mac mac) {
        if (hosts.startsWith(HASHED)) {
            String salt = hosts.substring(HASHED.length()).split("\\|", 2)[0];
            return hosts.equals(hash(name, Base64.getDecoder().decode(salt), mac));
        }
        boolean found = false;
        for (String glob : hosts.toLowerCase(Locale.ROOT).split(",", -1)) {
            if (glob.startsWith("!") && Glob.matches(glob.substring(1), name)) return false;
            found |= Glob.matches(glob, name);
        }
        return found;
    }

    /** The name as HashKnownHosts writes it, with a new salt. */
    public static String hash(String name) {
        byte[] salt = new byte[20];
        RANDOM.nextBytes(salt);
        return hash(name, salt, newMac());
    }

    private static String hash(String name, byte[] salt, Mac mac) {
        try {
            mac.init(new SecretKeySpec(salt, mac.getAlgorithm()));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
        Base64.Encoder base64 = Base64.getEncoder();
        return HASHED + base64.encodeToString(salt) + "|"
                + base64.encodeToString(mac.doFinal(name.getBytes(ISO_8859_1)));
    }

    private static Mac newMac() {
        try {
            return Mac.getInstance("HmacSHA1");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
