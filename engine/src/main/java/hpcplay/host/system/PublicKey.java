package hpcplay.host.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.HostFailure;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of an authorized_keys file. The options and the comment may be empty. */
public record PublicKey(String options, String type, String data, String comment) {
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String TYPE = "(?:ssh|ecdsa|sk|rsa-sha2|webauthn)-[\\w.@-]+";
    private static final Pattern LINE = Pattern.compile(
            "(?:((?:[^\\s\"]++|" + QUOTED + ")++)[ \\t]+)??(" + TYPE + ")[ \\t]+(\\S+)(?:[ \\t]+(.*))?",
            Pattern.DOTALL);
    private static final Pattern OPTION = Pattern.compile("(?:[^,\"]++|" + QUOTED + ")++");

    /** Empty for a comment, and for a line that is no key. */
    public static Optional<PublicKey> parse(String line) {
        Matcher parts = LINE.matcher(line.strip());
        if (line.strip().startsWith("#") || !parts.matches()) return Optional.empty();
        return Optional.of(new PublicKey(
                Objects.toString(parts.group(1), ""),
                parts.group(2),
                parts.group(3),
                Objects.toString(parts.group(4), "")));
    }

    /** The keys in text that a user gave. A complaint never quotes the text, which might be a private key. */
    public static List<PublicKey> parseAll(String text) {
        if (text.contains("PRIVATE KEY-----")) {
            throw new HostFailure("this is a private key; give its public half, the .pub file");
        }
        if (text.contains("BEGIN SSH2 PUBLIC KEY")) {
            throw new HostFailure("this key is in PuTTY's format; convert it with 'ssh-keygen -i -f FILE'");
        }
        return text.lines()
                .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                .map(line -> parse(line)
                        .filter(key -> !line.contains("\0"))
                        .orElseThrow(() -> new HostFailure("a public key must be one line such as"
                                + " 'ssh-ed25519 AAAA... comment'; for a file, use lookup('file', PATH)")))
                .toList();
    }

    /** Whether the data is a whole key of its type: a row of fields, each after its length, that starts with the type. */
    public boolean intact() {
        try {
            ByteBuffer fields = ByteBuffer.wrap(Base64.getDecoder().decode(data));
            boolean named = new String(fields.array(), UTF_8).startsWith(type, Integer.BYTES);
            int count = 0;
            for (; fields.remaining() >= Integer.BYTES; count++) {
                int length = fields.getInt();
                if (length < 0 || length > fields.remaining()) return false;
                fields.position(fields.position() + length);
            }
            return named && count > 1 && !fields.hasRemaining();
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    /** Whether both say the same, in whatever order they have their options. */
    public boolean sameAs(PublicKey other) {
        return withOptions("").equals(other.withOptions("")) && sortedOptions().equals(other.sortedOptions());
    }

    public PublicKey withOptions(String other) {
        return new PublicKey(other, type, data, comment);
    }

    public PublicKey withComment(String other) {
        return new PublicKey(options, type, data, other);
    }

    public String line() {
        return String.join(" ", options, type, data, comment).strip();
    }

    private List<String> sortedOptions() {
        return OPTION.matcher(options)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }
}
