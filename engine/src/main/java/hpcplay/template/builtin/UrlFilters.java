package hpcplay.template.builtin;

import hpcplay.source.Spelling;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Int;
import hpcplay.value.Value.Seq;
import hpcplay.value.Values;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Filters on URLs. */
final class UrlFilters {
    // java.net.URI refuses much that playbooks hold, such as spaces and host names with underscores.
    private static final Pattern URL = Pattern.compile("(?s)(?:(?<scheme>[A-Za-z][\\w+.-]*):)?"
            + "(?://(?<netloc>(?:(?<username>[^/?#:]*)(?::(?<password>[^/?#]*))?@)?"
            + "(?<hostname>\\[[^]]*]|[^/?#:]*)(?::(?<port>\\d*))?))?"
            + "(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?");

    private UrlFilters() {}

    static void addTo(Library filters) {
        filters.add("urlsplit", "query", UrlFilters::split);
        filters.add("urlencode", UrlFilters::encode);
        filters.add(
                "urldecode",
                call -> URLDecoder.decode(
                        call.text().replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8));
    }

    static void addTests(Library tests) {
        tests.add("uri", "schemes", call -> isUri(call, false));
        tests.add("url", "schemes", call -> isUri(call, true));
        tests.add("urn", call -> call.text().regionMatches(true, 0, "urn:", 0, 4));
    }

    private static boolean isUri(Call call, boolean needsHost) {
        Matcher url = URL.matcher(call.text());
        if (!url.matches()) return false;
        String scheme = Objects.requireNonNullElse(url.group("scheme"), "").toLowerCase(Locale.ROOT);
        boolean hasHost = !Objects.requireNonNullElse(url.group("netloc"), "").isEmpty();
        return (!needsHost || hasHost || scheme.equals("file"))
                && call.option("schemes")
                        .filter(call::truth)
                        .map(schemes -> Comparison.contains(schemes, Value.of(scheme), call))
                        .orElse(true);
    }

    private static Value split(Call call) {
        Matcher url = URL.matcher(call.text());
        if (!url.matches()) throw new Problem("the text is not a URL");
        Map<String, Value> parts = new TreeMap<>();
        for (String name : List.of("scheme", "netloc", "path", "query", "fragment")) {
            parts.put(name, Value.of(Objects.requireNonNullElse(url.group(name), "")));
        }
        for (String name : List.of("username", "password")) parts.put(name, Values.from(url.group(name)));
        String host = Objects.requireNonNullElse(url.group("hostname"), "").replaceAll("[\\[\\]]", "");
        parts.put("hostname", host.isEmpty() ? Value.NONE : Value.of(host.toLowerCase(Locale.ROOT)));
        String port = Objects.requireNonNullElse(url.group("port"), "");
        parts.put("port", port.isEmpty() ? Value.NONE : new Int(new BigInteger(port)));
        String wanted = call.text("query", "");
        Value part = wanted.isEmpty() ? Dict.of(parts) : parts.get(wanted);
        if (part == null)
            throw new Problem("a URL has no part '" + wanted + "'" + Spelling.suggestion(wanted, parts.keySet()));
        return part;
    }

    private static String encode(Call call) {
        Value subject = call.opened();
        if (!(subject instanceof Dict || subject instanceof Seq))
            return quote(call.str()).replace("+", "%20").replace("%2F", "/");
        return (subject instanceof Dict dict ? DictFilters.pairs(dict.entries()) : call.items())
                .stream()
                        .map(pair -> call.items(pair).stream()
                                .map(call::str)
                                .map(UrlFilters::quote)
                                .collect(Collectors.joining("=")))
                        .collect(Collectors.joining("&"));
    }

    private static String quote(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("*", "%2A")
                .replace("%7E", "~");
    }
}
