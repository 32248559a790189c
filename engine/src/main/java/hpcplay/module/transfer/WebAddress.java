package hpcplay.module.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.HostFailure;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL, with its credentials apart. Both are percent-encoded as far as a URL needs.
 *
 * @param credentials {@code user:password}, or a user alone
 */
record WebAddress(URI location, Optional<String> credentials) {
    private static final Pattern PARTS = Pattern.compile("([A-Za-z]+)://(?:([^/?#]*)@)?(.*)");
    private static final Pattern UNSAFE = Pattern.compile("[^\\w.~:/?#\\[\\]@!$&'()*+,;=%-]|%(?!\\p{XDigit}{2})");

    /** Empty if the text is no URL. */
    static Optional<WebAddress> parse(String text) {
        Matcher parts = PARTS.matcher(text.strip());
        if (!parts.matches()) return Optional.empty();
        Optional<String> credentials =
                Optional.ofNullable(parts.group(2)).map(given -> escaped(given).replace("@", "%40"));
        return reference(parts.group(1).toLowerCase(Locale.ROOT) + "://" + parts.group(3))
                .filter(location -> location.getRawAuthority() != null
                        || location.getScheme().equals("file"))
                .map(location -> new WebAddress(location, credentials));
    }

    /** The message quotes nothing, as the text may hold a password. */
    static WebAddress of(String text, String parameter, List<String> schemes) {
        return parse(text)
                .filter(address -> schemes.contains(address.scheme()))
                .orElseThrow(() -> new HostFailure("'%s' must be a URL on one line that starts with %s://"
                        .formatted(parameter, String.join("://, ", schemes))));
    }

    /** As Python's {@code quote_plus}. */
    static String formEncoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
    }

    static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    String scheme() {
        return location.getScheme();
    }

    WebAddress as(String user, String password) {
        String both = formEncoded(user) + ":" + formEncoded(password);
        return new WebAddress(location, Optional.of(both.replace("+", "%20")));
    }

    /** Where a {@code Location} header leads from here. */
    WebAddress resolve(String target) {
        Optional<URI> next = target.startsWith("?")
                ? reference(location.toString().replaceFirst("[?#].*", "") + target)
                : reference(target).map(location::resolve);
        return next.flatMap(found -> parse(found.toString())).orElse(this);
    }

    /** The last part of the path, as it is written. */
    String fileName() {
        String name = location.getRawPath().replaceFirst(".*/", "");
        return name.isEmpty() ? "index.html" : name;
    }

    String withCredentials() {
        String start = scheme() + "://";
        return start
                + credentials.map(given -> given + "@").orElse("")
                + toString().substring(start.length());
    }

    /** Without the credentials. */
    @Override
    public String toString() {
        return location.toString();
    }

    private static Optional<URI> reference(String text) {
        // Brackets belong only around an IPv6 address.
        int path = text.replaceFirst("^(\\w+://[^/?#]*)?.*", "$1").length();
        String rest = text.substring(path).replace("[", "%5B").replace("]", "%5D");
        try {
            return Optional.of(new URI(text.substring(0, path) + escaped(rest)));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static String escaped(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(unsafe -> formEncoded(unsafe.group()).replace("+", "%20"));
    }
}
