package hpcplay.module.packaging;

import hpcplay.host.file.Content;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A primary key with its names, signatures and subkeys. A keyring of apt is such keys, one after another. */
record PgpKey(List<PgpPacket> packets) {
    /** The keys of a file, which is binary or in ASCII armour. */
    static List<PgpKey> allIn(Content file) {
        List<PgpPacket> packets = PgpPacket.allIn(file.bytes());
        if (packets.isEmpty()) {
            packets = Armour.blocks(file.text()).stream()
                    .flatMap(block -> PgpPacket.allIn(Armour.decode(block)).stream())
                    .toList();
        }
        return split(packets, PgpPacket::isPrimaryKey).stream().map(PgpKey::new).toList();
    }

    static byte[] bytes(List<PgpKey> keys) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        keys.forEach(key -> key.packets.forEach(packet -> bytes.writeBytes(packet.bytes())));
        return bytes.toByteArray();
    }

    /** The last digits of a fingerprint; 16 of them are a key's id, and 8 its short id. */
    static String ending(String fingerprint, int digits) {
        return fingerprint.substring(Math.max(0, fingerprint.length() - digits));
    }

    /** Empty for a version other than 4. */
    String fingerprint() {
        return packets.get(0).fingerprint().orElse("");
    }

    /** Whether it or a subkey has this id or fingerprint. */
    boolean has(String id) {
        return packets.stream().flatMap(packet -> packet.fingerprint().stream()).anyMatch(print -> print.endsWith(id));
    }

    /** Its fingerprint and those of its subkeys, less what has expired. */
    List<String> validAt(Instant now) {
        List<List<PgpPacket>> parts = split(packets, PgpPacket::isKey);
        if (fingerprint().isEmpty() || hasExpired(parts.get(0), now)) return List.of();
        return parts.stream()
                .filter(part -> part.get(0).fingerprint().isPresent() && !hasExpired(part, now))
                .flatMap(part -> part.get(0).fingerprint().stream())
                .toList();
    }

    private boolean hasExpired(List<PgpPacket> part, Instant now) {
        String id = ending(fingerprint(), 16);
        return part.stream()
                .flatMap(packet -> packet.bindingBy(id).stream())
                .max(Comparator.comparingLong(PgpPacket.Binding::signed))
                .filter(last -> last.lifetime() > 0 && part.get(0).created() + last.lifetime() < now.getEpochSecond())
                .isPresent();
    }

    private static List<List<PgpPacket>> split(List<PgpPacket> packets, Predicate<PgpPacket> starts) {
        List<List<PgpPacket>> parts = new ArrayList<>();
        for (PgpPacket packet : packets) {
            if (starts.test(packet)) parts.add(new ArrayList<>());
            if (!parts.isEmpty()) parts.get(parts.size() - 1).add(packet);
        }
        return parts;
    }
}
