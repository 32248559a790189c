package hpcplay.template.builtin;

import hpcplay.source.Json;
import hpcplay.source.Yaml;
import hpcplay.template.jmespath.JmesPath;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Moment;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.TimeFormat;
import hpcplay.value.Value;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Filters to and from JSON, YAML and dates. */
final class DataFilters {
    private static final String JSON_OPTIONS =
            "indent sort_keys ensure_ascii separators vault_to_text preprocess_unsafe";
    private static final String YAML_OPTIONS =
            "indent width default_flow_style sort_keys explicit_start explicit_end allow_unicode";
    private static final Pattern DOCUMENT_START = Pattern.compile("(?m)^(?=---(?:\\s|$))");

    private DataFilters() {}

    static void addTo(Library filters) {
        filters.add("to_json", JSON_OPTIONS, call -> toJson(call, -1, false));
        filters.add("to_nice_json", JSON_OPTIONS, call -> toJson(call, 4, true));
        filters.add(
                "tojson",
                "indent",
                call -> toJson(call, -1, true)
                        .replace("<", "\\u003c")
                        .replace(">", "\\u003e")
                        .replace("&", "\\u0026")
                        .replace("'", "\\u0027"));
        filters.add("from_json", call -> Json.parse(call.text()));
        filters.add("to_yaml", YAML_OPTIONS, call -> YamlWriter.write(call, false));
        filters.add("to_nice_yaml", YAML_OPTIONS, call -> YamlWriter.write(call, true));
        filters.add("from_yaml", call -> call.opened() instanceof Text text ? fromYaml(text.value()) : call.subject());
        filters.add("from_yaml_all", DataFilters::documents);
        filters.add(
                "to_datetime",
                "format",
                call -> new Moment(TimeFormat.parse(call.text("format", "%Y-%m-%d %H:%M:%S"), call.text())));
        filters.from("community.general")
                .add("json_query", "expr", call -> JmesPath.search(call.text("expr"), call.subject(), call));
        filters.add("strftime", "second utc", DataFilters::strftime);
    }

    private static String toJson(Call call, int defaultIndent, boolean sorted) {
        int width = call.integer("indent", defaultIndent);
        List<String> separators = call.option("separators")
                .map(pair -> call.items(pair).stream().map(call::text).toList())
                .orElse(List.of(width < 0 ? ", " : ",", ": "));
        if (!String.join("|", separators).matches(", ?\\|: ?")) {
            throw new Problem("the separators must be a comma and a colon, each with or without a space");
        }
        Json.Format format = new Json.Format(
                width < 0 ? null : " ".repeat(Limits.characters(width)),
                call.flag("sort_keys", sorted),
                call.flag("ensure_ascii", true),
                separators.get(0).endsWith(" "),
                separators.get(1).endsWith(" "));
        Value data = call.plain(call.subject());
        if (data instanceof Omit) throw new Problem("'omit' cannot be written as JSON");
        Limits.characters(width < 0 ? 0 : width * levels(data, 0));
        String json = Json.write(data, format);
        Budget.spend(Work.CHARACTER_READ, json.length());
        return json;
    }

    private static List<Value> documents(Call call) {
        if (call.opened() instanceof None) return List.of();
        return DOCUMENT_START
                .splitAsStream(call.text())
                .filter(part -> part.lines()
                        .anyMatch(line -> !line.isBlank() && !line.strip().startsWith("#")))
                .map(DataFilters::fromYaml)
                .toList();
    }

    private static String strftime(Call call) {
        Instant instant = call.option("second")
                .map(call::open)
                .map(second ->
                        NumberFilters.toReal(second).orElseThrow(() -> Problem.expected("seconds since 1970", second)))
                .map(seconds -> Instant.ofEpochMilli(Math.round(seconds * 1000)))
                .orElseGet(Chance::now);
        return TimeFormat.format(
                call.text(), instant.atZone(call.flag("utc", false) ? ZoneId.of("UTC") : ZoneId.systemDefault()));
    }

    /** The depths of all parts together, which is how often the indent is written. */
    private static double levels(Value data, int depth) {
        Collection<Value> parts = data instanceof Value.Seq seq
                ? seq.items()
                : data instanceof Value.Dict dict ? dict.entries().values() : List.of();
        double sum = depth;
        for (Value part : parts) sum += levels(part, depth + 1);
        return sum;
    }

    private static Value fromYaml(String text) {
        Budget.spend(Work.LONG_STEP, 4);
        Budget.spend(Work.CHARACTER_PARSED, text.length());
        return Yaml.parseData(text, "YAML");
    }
}
