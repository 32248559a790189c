package hpcplay.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import hpcplay.value.Origin;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text form of encrypted data: a header line, and then in hex the three lines of hex that hold the salt, the
 * signature and the ciphertext. Format 1.2 is 1.1 with a vault id in the header.
 */
final class VaultEnvelope {
    static final String MARK = "$ANSIBLE_VAULT";

    private static final Pattern HEADER =
            Pattern.compile("\\s*" + Pattern.quote(MARK) + ";([\\d.]{1,9});(\\w{1,20})(?:;([^\\r\\n]*))?");
    private static final HexFormat HEX = HexFormat.of();
    private static final int LINE_LENGTH = 80;

    final String id;
    final byte[] salt;
    final byte[] signature;
    final byte[] ciphertext;

    VaultEnvelope(String id, byte[] salt, byte[] signature, byte[] ciphertext) {
        this.id = id;
        this.salt = salt;
        this.signature = signature;
        this.ciphertext = ciphertext;
    }

    static VaultEnvelope parse(String text, Origin origin) {
        Matcher header = HEADER.matcher(text);
        if (!header.lookingAt()) {
            throw new InputException(origin, "encrypted text must start with a line such as " + MARK + ";1.1;AES256");
        }
        if (!header.group(1).matches("1\\.[12]") || !header.group(2).equals("AES256")) {
            throw new InputException(
                    origin,
                    "this is vault format %s with %s; hpcplay reads 1.1 and 1.2 with AES256"
                            .formatted(header.group(1), header.group(2)));
        }
        String id = header.group(3) == null
                ? VaultPassword.DEFAULT_ID
                : header.group(3).strip();
        try {
            byte[] body = HEX.parseHex(text.substring(header.end()).replaceAll("\\s+", ""));
            String[] parts = new String(body, US_ASCII).split("\n", -1);
            if (parts.length != 3 || parts[2].isEmpty()) throw damaged(origin);
            return new VaultEnvelope(id, HEX.parseHex(parts[0]), HEX.parseHex(parts[1]), HEX.parseHex(parts[2]));
        } catch (IllegalArgumentException notHex) {
            throw damaged(origin);
        }
    }

    String text() {
        String parts = String.join("\n", HEX.formatHex(salt), HEX.formatHex(signature), HEX.formatHex(ciphertext));
        String body = HEX.formatHex(parts.getBytes(US_ASCII));
        StringBuilder text = new StringBuilder(MARK)
                .append(id.equals(VaultPassword.DEFAULT_ID) ? ";1.1;AES256" : ";1.2;AES256;" + id)
                .append('\n');
        for (int start = 0; start < body.length(); start += LINE_LENGTH) {
            text.append(body, start, Math.min(body.length(), start + LINE_LENGTH))
                    .append('\n');
        }
        return text.toString();
    }

    private static InputException damaged(Origin origin) {
        return new InputException(
                origin, "the encrypted text is damaged or cut short; restore it, with all its lines of hex digits");
    }
}
