package hpcplay.module.transfer;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.Content;
import hpcplay.module.api.Result;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A response as the result of {@code uri}.
 *
 * @param secret whether the task was given a secret, so that the answer may hold one, such as a session's token
 */
record ResponseFields(WebResponse response, Content body, boolean secret) {
    /** A server must not set the fields that the engine reads. */
    private static final Pattern RESERVED =
            Pattern.compile("changed|failed|skipped|unreachable|ansible_.*|" + Result.UNKNOWN_FIELD);

    private static final Pattern JSON_TYPE = Pattern.compile("(?i)[^/]+/([^;+]*\\+)?(json|javascript)\\s*(;.*)?");
    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]*)");

    Result result(WebAddress asked, boolean withContent) {
        Result result = Result.ok();
        for (Map.Entry<String, String> header : response.headers().entrySet()) {
            String name = header.getKey().replace('-', '_');
            if (RESERVED.matcher(name).matches()) continue;
            boolean plain = name.matches("content_(type|length)|date|server|last_modified");
            String text =
                    name.equals("location") ? asked.resolve(header.getValue()).toString() : header.getValue();
            result = result.with(name, plain ? text : guarded(text));
        }
        WebAddress reached = response.succeeded() ? response.address() : asked;
        result = result.with("status", response.status())
                .with("msg", response.message())
                .with("url", guarded(reached.toString()))
                .with("redirected", !reached.location().equals(asked.location()));
        if (response.succeeded()) {
            String pairs =
                    response.cookies().entrySet().stream().map(Object::toString).collect(joining("; "));
            result = result.with("cookies", guarded(response.cookies())).with("cookies_string", guarded(pairs));
        }
        if (withContent) result = result.with("content", guarded(text()));
        Optional<Value> json = json();
        return json.isPresent() ? result.with("json", guarded(json.get())) : result;
    }

    private Optional<Value> json() {
        try {
            return response.header("content-type")
                    .filter(JSON_TYPE.asMatchPredicate())
                    .filter(type -> !text().isBlank())
                    .map(type -> Json.parse(text()));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private String text() {
        return response.header("content-type")
                .map(CHARSET::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .filter(Charset::isSupported)
                .map(name -> new String(body.bytes(), Charset.forName(name)))
                .orElseGet(body::text);
    }

    private Value guarded(Object data) {
        return secret ? Values.secret(Values.from(data)) : Values.from(data);
    }
}
