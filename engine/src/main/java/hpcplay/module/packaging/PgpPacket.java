package hpcplay.module.packaging;

import hpcplay.host.file.Content;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One packet of an OpenPGP key. The formats are those of RFC 4880, sections 4.2, 5.2.3 and 12.2. */
final class PgpPacket {
    private static final int SIGNATURE = 2;
    private static final int PRIMARY_KEY = 6;
    private static final int SUBKEY = 14;
    private static final int CREATION_TIME = 2;
    private static final int KEY_LIFETIME = 9;

    /** What a key's own signature says of it. A lifetime is in seconds from the key's creation, and 0 is for ever. */
    record Binding(long signed, long lifetime) {}

    private final int tag;
    private final byte[] whole;
    private final byte[] body;

    private PgpPacket(int tag, byte[] whole, int length) {
        this.tag = tag;
        this.whole = whole;
        this.body = Arrays.copyOfRange(whole, whole.length - length, whole.length);
    }

    /** None if the bytes are damaged, or something else. */
    static List<PgpPacket> allIn(byte[] bytes) {
        List<PgpPacket> found = new ArrayList<>();
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                int start = rest.position();
                int first = rest.get() & 0xFF;
                boolean newFormat = (first & 0x40) != 0;
                int length = newFormat ? newLength(rest) : oldLength(first & 3, rest);
                if (first < 0x80 || length < 1 || length > rest.remaining()) return List.of();
                rest.position(rest.position() + length);
                int tag = newFormat ? first & 0x3F : (first >> 2) & 0x0F;
                found.add(new PgpPacket(tag, Arrays.copyOfRange(bytes, start, rest.position()), length));
            }
        } catch (BufferUnderflowException damaged) {
            return List.of();
        }
        return found;
    }

    byte[] bytes() {
        return whole.clone();
    }

    boolean isPrimaryKey() {
        return tag == PRIMARY_KEY;
    }

    boolean isKey() {
        return tag == PRIMARY_KEY || tag == SUBKEY;
    }

    /** In upper case; empty unless this is a key of version 4. */
    Optional<String> fingerprint() {
        if (!isKey() || body[0] != 4 || body.length < 6) return Optional.empty();
        ByteBuffer hashed = ByteBuffer.allocate(body.length + 3)
                .put((byte) 0x99)
                .putShort((short) body.length)
                .put(body);
        return Content.of(hashed.array()).checksum().map(digest -> digest.toUpperCase(Locale.ROOT));
    }

    /** When a key was made, in seconds since 1970. */
    long created() {
        return Integer.toUnsignedLong(ByteBuffer.wrap(body).getInt(1));
    }

    /** Empty unless this is a certification or a subkey's binding that names this issuer. It is not verified. */
    Optional<Binding> bindingBy(String keyId) {
        if (tag != SIGNATURE || body.length < 6 || body[0] != 4) return Optional.empty();
        boolean binds = (body[1] >= 0x10 && body[1] <= 0x13) || body[1] == 0x18;
        if (!binds || !HexFormat.of().withUpperCase().formatHex(body).contains(keyId)) return Optional.empty();
        Map<Integer, Long> times = new HashMap<>();
        try {
            ByteBuffer hashed = ByteBuffer.wrap(body, 6, ByteBuffer.wrap(body).getShort(4) & 0xFFFF);
            while (hashed.hasRemaining()) {
                int length = newLength(hashed);
                if (length < 1) return Optional.empty();
                int at = hashed.position();
                if (length == 5) times.put(hashed.get(at) & 0x7F, Integer.toUnsignedLong(hashed.getInt(at + 1)));
                hashed.position(at + length);
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException damaged) {
            return Optional.empty();
        }
        return Optional.of(new Binding(times.getOrDefault(CREATION_TIME, 0L), times.getOrDefault(KEY_LIFETIME, 0L)));
    }

    private static int oldLength(int kind, ByteBuffer rest) {
        return switch (kind) {
            case 0 -> rest.get() & 0xFF;
            case 1 -> rest.getShort() & 0xFFFF;
            case 2 -> rest.getInt();
            default -> rest.remaining();
        };
    }

    private static int newLength(ByteBuffer rest) {
        int first = rest.get() & 0xFF;
        if (first < 192) return first;
        return first == 255 ? rest.getInt() : ((first - 192) << 8) + (rest.get() & 0xFF) + 192;
    }
}
