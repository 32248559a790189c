package hpcplay.module.transfer;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Parameter;
import hpcplay.source.Json;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code uri} task sends, with the type that its format implies. */
record RequestBody(Optional<Content> content, Optional<String> type) {
    private enum Format {
        RAW,
        JSON,
        FORM
    }

    static final Parameter<Value> BODY = Parameter.any("body", "What to send: text, or data for 'body_format'.")
            .with(Parameter.Trait.MAY_HOLD_LOGIN);
    static final Parameter<String> SRC = Parameter.text("src", "A file to send as the body.");

    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "That file is on the host.").orElse(false);
    private static final Parameter<Format> FORMAT = Parameter.choice(
                    "body_format",
                    Map.of("raw", Format.RAW, "json", Format.JSON, "form-urlencoded", Format.FORM),
                    "How data is written, and the Content-Type unless 'headers' has one.")
            .orElse(Format.RAW);

    static final List<Parameter<?>> PARAMETERS = List.of(BODY, FORMAT, SRC, REMOTE_SRC);

    static RequestBody of(Arguments arguments, Context context) {
        Format format = arguments.get(FORMAT);
        Optional<Content> content = arguments
                .find(SRC)
                .map(name -> file(name, arguments.get(REMOTE_SRC), context))
                .or(() -> arguments.find(BODY).map(body -> Content.of(text(body, format))));
        return new RequestBody(
                content,
                switch (format) {
                    case RAW -> Optional.empty();
                    case JSON -> Optional.of("application/json");
                    case FORM -> Optional.of("application/x-www-form-urlencoded");
                });
    }

    private static Content file(String name, boolean onHost, Context context) {
        if (!onHost) return Content.of(context.source("files", name));
        PathQuery query = PathQuery.content(HostPath.written(name, context.host()));
        return context.host().observe(query).followed().readable();
    }

    private static String text(Value body, Format format) {
        if (body instanceof Value.Text text) return text.value();
        if (format == Format.JSON) return Json.write(body);
        if (!(body instanceof Value.Dict || body instanceof Value.Seq)) return PythonText.str(body);
        if (format == Format.RAW)
            throw new HostFailure("a 'body' that is not text needs 'body_format: json' or 'form-urlencoded'");
        List<String> fields = new ArrayList<>();
        if (body instanceof Value.Dict mapping) mapping.fields().forEach((name, value) -> add(name, value, fields));
        if (body instanceof Value.Seq pairs) {
            for (Value item : pairs.items()) {
                if (!(item instanceof Value.Seq pair) || pair.items().size() != 2)
                    throw new HostFailure("a form must be a mapping, or a list of [name, value] pairs");
                add(PythonText.str(pair.items().get(0)), pair.items().get(1), fields);
            }
        }
        return String.join("&", fields);
    }

    private static void add(String name, Value values, List<String> fields) {
        for (Value value : values instanceof Value.Seq list ? list.items() : List.of(values)) {
            if (!(value instanceof Value.None))
                fields.add(WebAddress.formEncoded(name) + "=" + WebAddress.formEncoded(PythonText.str(value)));
        }
    }
}
