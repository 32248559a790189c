package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.Content;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One block of OpenPGP public keys in ASCII armour, as rpm imports it.
 *
 * @param fingerprints of its primary keys, in upper case
 */
record SigningKey(String armoured, List<String> fingerprints) {
    private static final Pattern BLOCK =
            Pattern.compile("(?s)-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END PGP PUBLIC KEY BLOCK-----");
    private static final int PUBLIC_KEY_PACKET = 6;

    static List<SigningKey> allIn(String text) {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new SigningKey(block.group() + "\n", fingerprints(block.group(1))))
                .filter(key -> !key.fingerprints().isEmpty())
                .toList();
    }

    /** The names under which rpm lists them. */
    List<String> packages() {
        return fingerprints.stream()
                .map(print ->
                        "gpg-pubkey-" + print.substring(print.length() - 8).toLowerCase(Locale.ROOT))
                .toList();
    }

    /** None if the block is damaged. The formats are those of RFC 4880, sections 4.2 and 12.2. */
    private static List<String> fingerprints(String body) {
        String base64 = body.lines()
                .map(String::strip)
                .filter(line -> !line.contains(":") && !line.matches("=.{4}"))
                .collect(joining());
        List<String> found = new ArrayList<>();
        try {
            for (ByteBuffer packets = ByteBuffer.wrap(Base64.getDecoder().decode(base64)); packets.hasRemaining(); ) {
                int first = packets.get() & 0xFF;
                boolean newFormat = (first & 0x40) != 0;
                int length = newFormat ? newLength(packets) : oldLength(first & 3, packets);
                if (length < 1 || length > packets.remaining()) return List.of();
                byte[] packet = new byte[length];
                packets.get(packet);
                int tag = newFormat ? first & 0x3F : (first >> 2) & 0x0F;
                if (tag == PUBLIC_KEY_PACKET && packet[0] == 4) found.add(fingerprint(packet));
            }
        } catch (IllegalArgumentException | BufferUnderflowException damaged) {
            return List.of();
        }
        return List.copyOf(found);
    }

    private static int oldLength(int kind, ByteBuffer packets) {
        return switch (kind) {
            case 0 -> packets.get() & 0xFF;
            case 1 -> packets.getShort() & 0xFFFF;
            case 2 -> packets.getInt();
            default -> packets.remaining();
        };
    }

    private static int newLength(ByteBuffer packets) {
        int first = packets.get() & 0xFF;
        if (first < 192) return first;
        return first == 255 ? packets.getInt() : ((first - 192) << 8) + (packets.get() & 0xFF) + 192;
    }

    private static String fingerprint(byte[] packet) {
        ByteBuffer hashed = ByteBuffer.allocate(packet.length + 3)
                .put((byte) 0x99)
                .putShort((short) packet.length)
                .put(packet);
        return Content.of(hashed.array()).checksum().orElseThrow().toUpperCase(Locale.ROOT);
    }
}
