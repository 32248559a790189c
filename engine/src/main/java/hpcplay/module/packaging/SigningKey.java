package hpcplay.module.packaging;

import java.util.List;
import java.util.Locale;

/**
 * One block of OpenPGP public keys in ASCII armour, as rpm imports it.
 *
 * @param fingerprints of its primary keys, in upper case
 */
record SigningKey(String armoured, List<String> fingerprints) {
    static List<SigningKey> allIn(String text) {
        return Armour.blocks(text).stream()
                .map(block -> new SigningKey(block + "\n", fingerprints(block)))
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

    private static List<String> fingerprints(String block) {
        return PgpPacket.allIn(Armour.decode(block)).stream()
                .filter(PgpPacket::isPrimaryKey)
                .flatMap(key -> key.fingerprint().stream())
                .toList();
    }
}
