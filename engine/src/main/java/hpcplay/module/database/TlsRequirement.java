package hpcplay.module.database;

import static java.util.stream.Collectors.joining;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What an account's connections must have, as the text that follows {@code REQUIRE}. */
record TlsRequirement(String clause) {
    static final TlsRequirement NONE = new TlsRequirement("NONE");

    /** The columns of {@code mysql.user} that {@link #stored} reads. */
    static final String COLUMNS = "ssl_type, ssl_cipher, x509_issuer, x509_subject";

    private static final List<String> DETAILS = List.of("CIPHER", "ISSUER", "SUBJECT");

    /** Reads a mapping such as {@code {SSL: }} or {@code {subject: /CN=alice}}. The strictest key counts. */
    static Optional<TlsRequirement> written(Value value) {
        if (!(value instanceof Value.Dict dict)) return Optional.empty();
        Map<String, String> keys = new HashMap<>();
        dict.fields()
                .forEach((key, detail) -> keys.put(
                        key.toUpperCase(Locale.ROOT), detail instanceof Value.None ? "" : PythonText.str(detail)));
        boolean known = keys.keySet().stream().allMatch(key -> DETAILS.contains(key) || key.matches("SSL|X509"));
        if (!known) return Optional.empty();
        String type = keys.containsKey("X509") ? "X509" : keys.containsKey("SSL") ? "ANY" : "";
        return Optional.of(stored(
                type, DETAILS.stream().map(key -> keys.getOrDefault(key, "")).toList()));
    }

    static TlsRequirement stored(String type, List<String> details) {
        String specified = IntStream.range(0, DETAILS.size())
                .filter(i -> !details.get(i).isEmpty())
                .mapToObj(i -> DETAILS.get(i) + " " + Sql.text(details.get(i)))
                .collect(joining(" AND "));
        if (!specified.isEmpty()) return new TlsRequirement(specified);
        return type.isEmpty() ? NONE : new TlsRequirement(type.equals("ANY") ? "SSL" : "X509");
    }
}
