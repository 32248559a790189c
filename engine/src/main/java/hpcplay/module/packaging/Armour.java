package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** OpenPGP's text form of public keys: RFC 4880, section 6. */
final class Armour {
    static final String BEGIN = "-----BEGIN PGP PUBLIC KEY BLOCK-----";
    private static final String END = "-----END PGP PUBLIC KEY BLOCK-----";
    private static final Pattern BLOCK = Pattern.compile("(?s)" + BEGIN + ".*?" + END);

    private Armour() {}

    static List<String> blocks(String text) {
        return BLOCK.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Nothing if the block is damaged. */
    static byte[] decode(String block) {
        String base64 = block.substring(BEGIN.length(), block.length() - END.length())
                .lines()
                .map(String::strip)
                .filter(line -> !line.contains(":") && !line.matches("=.{4}"))
                .collect(joining());
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException damaged) {
            return new byte[0];
        }
    }

    static String encode(byte[] packets) {
        Base64.Encoder encoder = Base64.getMimeEncoder(64, new byte[] {'\n'});
        return "%s\n\n%s\n=%s\n%s\n"
                .formatted(BEGIN, encoder.encodeToString(packets), encoder.encodeToString(checksum(packets)), END);
    }

    private static byte[] checksum(byte[] bytes) {
        int sum = 0xB704CE;
        for (byte next : bytes) {
            sum ^= (next & 0xFF) << 16;
            for (int bit = 0; bit < 8; bit++) sum = (sum & 0x800000) == 0 ? sum << 1 : (sum << 1) ^ 0x1864CFB;
        }
        return new byte[] {(byte) (sum >> 16), (byte) (sum >> 8), (byte) sum};
    }
}
