package hpcplay.module.transfer;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.module.api.Arguments;
import hpcplay.transport.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One request. All of it that can be secret reaches the host on standard input.
 *
 * @param since the time, in seconds since 1970, of the copy that the host has
 * @param follows whether redirects are followed
 */
record WebRequest(
        WebAddress address,
        String method,
        Map<String, String> headers,
        Optional<Content> body,
        Optional<Long> since,
        boolean follows,
        WebOptions options) {

    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    /** A GET with the task's login and headers. */
    static WebRequest of(WebAddress address, Arguments arguments, WebOptions options) {
        WebAddress login = arguments
                .find(WebOptions.URL_USERNAME)
                .filter(user -> !user.isEmpty())
                .map(user ->
                        address.as(user, arguments.find(WebOptions.URL_PASSWORD).orElse("")))
                .orElse(address);
        Map<String, String> headers = arguments.find(WebOptions.HEADERS).orElse(Map.of());
        return new WebRequest(login, "GET", headers, Optional.empty(), Optional.empty(), true, options)
                .withDefault("User-Agent", arguments.get(WebOptions.HTTP_AGENT).replaceAll("\\p{Cntrl}", " "))
                .withDefault("Accept-Encoding", "identity");
    }

    /** Adds the header, unless the task has given it. */
    WebRequest withDefault(String name, String value) {
        if (headers.keySet().stream().anyMatch(name::equalsIgnoreCase)) return this;
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new WebRequest(address, method, more, body, since, follows, options);
    }

    WebRequest uncached() {
        return withDefault("Cache-Control", "no-cache");
    }

    WebRequest ifNewerThan(FileStatus file) {
        long time = (long) file.times().modification();
        return new WebRequest(address, method, headers, body, Optional.of(time), follows, options)
                .withDefault("If-Modified-Since", HTTP_DATE.format(Instant.ofEpochSecond(time)));
    }

    WebRequest sending(String otherMethod, Optional<Content> content, boolean following) {
        return new WebRequest(address, otherMethod, headers, content, since, following, options);
    }

    /** The URL, one line for each header, an empty line, and the body. */
    Payload input() {
        String lines = headers.entrySet().stream()
                .map(header -> header.getKey() + ": " + header.getValue() + "\n")
                .collect(joining("", address.withCredentials() + "\n", "\n"));
        Payload head = Content.of(lines).payload().orElseThrow();
        return body.flatMap(Content::payload)
                .<Payload>map(rest -> new Joined(head, rest))
                .orElse(head);
    }

    private record Joined(Payload first, Payload second) implements Payload {
        @Override
        public long size() {
            return first.size() + second.size();
        }

        @Override
        public InputStream open() throws IOException {
            return new SequenceInputStream(first.open(), second.open());
        }
    }
}
