package hpcplay.module.transfer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last response to a request.
 *
 * @param status -1 if none came, and then the reason is the program's complaint
 * @param headers by lower-case name
 * @param address where the redirects led
 */
record WebResponse(
        int status, String reason, Map<String, String> headers, Map<String, String> cookies, WebAddress address) {
    static final int NONE = -1;
    static final int OK = 200;
    static final int NOT_MODIFIED = 304;

    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/[\\d.]+ +(\\d{3}) *(.*)");
    private static final Pattern FILE_NAME =
            Pattern.compile("(?i)\\bfilename(?:\\*=[\\w-]*'[\\w-]*'([^;\\s]+)|=\"([^\"]*)\"|=([^;]+))");

    /** Reads what a {@link WebClient} has written to standard error. */
    static WebResponse parse(String said, boolean answered, WebAddress asked) {
        // FTP has no status lines.
        WebResponse last = new WebResponse(OK, "", new LinkedHashMap<>(), new TreeMap<>(), asked);
        boolean seen = false;
        List<String> complaints = new ArrayList<>();
        for (String line : said.lines().filter(text -> !text.isBlank()).toList()) {
            Matcher status = STATUS_LINE.matcher(line.strip());
            if (!line.startsWith("  ")) {
                complaints.add(line);
            } else if (status.matches()) {
                last = last.next(Integer.parseInt(status.group(1)), status.group(2));
                seen = true;
            } else if (seen && line.contains(":")) {
                last.add(line);
            }
        }
        if (answered) return last;
        String complaint = complaints.isEmpty() ? "the connection failed" : String.join(" ", complaints);
        return new WebResponse(NONE, complaint, Map.of(), Map.of(), asked);
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    boolean succeeded() {
        return status / 100 == 2;
    }

    boolean gzipped() {
        return header("content-encoding").filter("gzip"::equalsIgnoreCase).isPresent();
    }

    /** In the words that playbooks test for. */
    String message() {
        if (status == NONE) return "Request failed: " + reason;
        return succeeded()
                ? "OK (" + header("content-length").orElse("unknown") + " bytes)"
                : "HTTP Error " + status + ": " + reason;
    }

    /** The name that the server suggests, or else the one in the URL. It never leads out of a directory. */
    String fileName() {
        return header("content-disposition")
                .map(FILE_NAME::matcher)
                .filter(Matcher::find)
                .map(WebResponse::suggested)
                .map(name -> name.substring(name.lastIndexOf('/') + 1))
                .filter(WebResponse::isUsable)
                .or(() -> Optional.of(address.fileName()).filter(WebResponse::isUsable))
                .orElse("index.html");
    }

    private static boolean isUsable(String name) {
        return name.matches("(?!\\.\\.?$)\\P{Cntrl}+");
    }

    private static String suggested(Matcher name) {
        if (name.group(1) != null) return WebAddress.decoded(name.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25"));
        return name.group(name.group(2) == null ? 3 : 2).strip();
    }

    private WebResponse next(int nextStatus, String nextReason) {
        WebAddress reached = header("location")
                .filter(target -> status / 100 == 3)
                .map(address::resolve)
                .orElse(address);
        return new WebResponse(nextStatus, nextReason, new LinkedHashMap<>(), cookies, reached);
    }

    private void add(String line) {
        String[] parts = line.split(":", 2);
        String name = parts[0].strip().toLowerCase(Locale.ROOT);
        headers.merge(name, parts[1].strip(), (first, second) -> first + ", " + second);
        String[] cookie = parts[1].split(";", 2)[0].split("=", 2);
        if (name.equals("set-cookie") && cookie.length == 2) cookies.put(cookie[0].strip(), cookie[1].strip());
    }
}
