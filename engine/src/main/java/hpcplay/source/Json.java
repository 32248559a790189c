package hpcplay.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.core.util.Separators.Spacing;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as Python writes and reads it. A secret is written masked, and an unknown as its preview. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** How to write. Without an indent, everything is on one line. */
    public record Format(
            @Nullable String indent,
            boolean sortKeys,
            boolean asciiOnly,
            boolean spaceAfterComma,
            boolean spaceAfterColon) {}

    private Json() {}

    /** As Python's {@code json.dumps} with its defaults. */
    public static String write(Value value) {
        return write(value, new Format(null, false, true, true, true));
    }

    /** For people: indented, with sorted keys, and with non-ASCII text as it is. */
    public static String writeReadable(Value value) {
        return write(value, new Format("    ", true, false, false, true));
    }

    public static String write(Value value, Format format) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            generator.setPrettyPrinter(printer(format));
            if (format.asciiOnly()) generator.setHighestNonEscapedChar('~');
            write(value, generator, format.sortKeys());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /**
     * Reads one JSON value, whose text is inert.
     *
     * @throws InputException with the line and column, if the text is not JSON
     */
    public static Value parse(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            Value value = read(parser, parser.nextToken());
            if (parser.nextToken() != null) throw new JsonParseException(parser, "text follows the value");
            return value;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            Origin origin = at == null ? Origin.of("JSON") : new Origin("JSON", at.getLineNr(), at.getColumnNr());
            throw new InputException(origin, "not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DefaultPrettyPrinter printer(Format format) {
        Spacing comma = format.spaceAfterComma() ? Spacing.AFTER : Spacing.NONE;
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(format.spaceAfterColon() ? Spacing.AFTER : Spacing.NONE)
                .withObjectEntrySpacing(comma)
                .withArrayValueSpacing(comma)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        DefaultPrettyPrinter.Indenter indenter = format.indent() == null
                ? DefaultPrettyPrinter.NopIndenter.instance
                : new DefaultIndenter(format.indent(), "\n");
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    private static void write(Value value, JsonGenerator generator, boolean sortKeys) throws IOException {
        if (value instanceof Value.Seq seq) {
            generator.writeStartArray();
            for (Value item : seq.items()) write(item, generator, sortKeys);
            generator.writeEndArray();
        } else if (value instanceof Value.Dict dict) {
            List<Map.Entry<Value, Value>> entries =
                    new ArrayList<>(dict.entries().entrySet());
            if (sortKeys) entries.sort(Map.Entry.comparingByKey(Comparator.comparing(Json::scalar)));
            generator.writeStartObject();
            for (Map.Entry<Value, Value> entry : entries) {
                generator.writeFieldName(scalar(entry.getKey()));
                write(entry.getValue(), generator, sortKeys);
            }
            generator.writeEndObject();
        } else if (value instanceof Value.None
                || value instanceof Value.Bool
                || value instanceof Value.Int
                || value instanceof Value.Real) {
            generator.writeRawValue(scalar(value));
        } else {
            generator.writeString(scalar(value));
        }
    }

    private static String scalar(Value value) {
        if (value instanceof Value.None) return "null";
        if (value instanceof Value.Bool flag) return String.valueOf(flag.value());
        if (value instanceof Value.Real real && !Double.isFinite(real.value())) return String.valueOf(real.value());
        return PythonText.str(value);
    }

    private static Value read(JsonParser parser, @Nullable JsonToken token) throws IOException {
        if (token == null) throw new JsonParseException(parser, "the text is empty");
        return switch (token) {
            case START_ARRAY -> readArray(parser);
            case START_OBJECT -> readObject(parser);
            case VALUE_NUMBER_INT -> new Value.Int(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> new Value.Real(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> Value.of(parser.getBooleanValue());
            case VALUE_NULL -> Value.NONE;
            default -> Value.of(parser.getText());
        };
    }

    private static Value readArray(JsonParser parser) throws IOException {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) items.add(read(parser, parser.currentToken()));
        return new Value.Seq(items);
    }

    private static Value readObject(JsonParser parser) throws IOException {
        Map<Value, Value> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            entries.put(Value.of(parser.currentName()), read(parser, parser.nextToken()));
        }
        return new Value.Dict(entries);
    }
}
