package hpcplay.template.builtin;

import hpcplay.source.Json;
import hpcplay.source.YamlScalars;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Real;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes YAML as {@code to_yaml} does: text is quoted wherever a YAML 1.1 reader would take it for something else. */
final class YamlWriter {
    private static final Pattern DATE_OR_MERGE =
            Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?(?:[Tt ]+\\d\\d?:\\d\\d:\\d\\d.*)?|<<|=");

    private static final class Buffer extends StringWriter implements StreamDataWriter {}

    private final Call call;
    private final Emitter emitter;
    private final Optional<Boolean> flow;

    private YamlWriter(Call call, Emitter emitter, boolean nice) {
        this.call = call;
        this.emitter = emitter;
        this.flow = call.option("default_flow_style")
                .map(call::truth)
                .or(() -> nice ? Optional.of(false) : Optional.empty());
    }

    static String write(Call call, boolean nice) {
        Buffer text = new Buffer();
        DumpSettings settings = DumpSettings.builder()
                .setIndent(Math.max(2, Math.min(9, call.integer("indent", nice ? 4 : 2))))
                .setWidth(call.integer("width", 80))
                .setUseUnicodeEncoding(call.flag("allow_unicode", true))
                .build();
        Emitter emitter = new Emitter(settings, text);
        emitter.emit(new StreamStartEvent());
        emitter.emit(new DocumentStartEvent(call.flag("explicit_start", false), Optional.empty(), Map.of()));
        new YamlWriter(call, emitter, nice).emit(call.plain(call.subject()));
        emitter.emit(new DocumentEndEvent(call.flag("explicit_end", false)));
        emitter.emit(new StreamEndEvent());
        // The emitter puts a marker before a document that is just empty text.
        return call.flag("explicit_start", false)
                ? text.toString()
                : text.toString().replaceFirst("^--- ", "");
    }

    private void emit(Value value) {
        Budget.spend(Work.LONG_STEP, 1);
        if (value instanceof Seq seq) {
            emitter.emit(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style(seq.items())));
            seq.items().forEach(this::emit);
            emitter.emit(new SequenceEndEvent());
        } else if (value instanceof Dict dict) {
            List<Map.Entry<Value, Value>> entries =
                    new ArrayList<>(dict.entries().entrySet());
            boolean comparable =
                    dict.entries().keySet().stream().map(Types::name).distinct().count() == 1;
            if (comparable && call.flag("sort_keys", true)) {
                entries.sort(Map.Entry.comparingByKey((a, b) -> Comparison.compare(a, b, call)));
            }
            emitter.emit(new MappingStartEvent(
                    Optional.empty(),
                    Optional.empty(),
                    true,
                    style(dict.entries().values())));
            for (Map.Entry<Value, Value> entry : entries) {
                emit(entry.getKey());
                emit(entry.getValue());
            }
            emitter.emit(new MappingEndEvent());
        } else {
            String text = scalar(value);
            Budget.spend(Work.CHARACTER_PARSED, text.length());
            boolean plain = !(value instanceof Text)
                    || (YamlScalars.typed(text).isEmpty()
                            && !DATE_OR_MERGE.matcher(text).matches());
            emitter.emit(new ScalarEvent(
                    Optional.empty(), Optional.empty(), new ImplicitTuple(plain, true), text, ScalarStyle.PLAIN));
        }
    }

    /** Left to choose, only a collection of scalars goes on one line. */
    private FlowStyle style(Collection<Value> children) {
        boolean inline = flow.orElseGet(
                () -> children.stream().noneMatch(child -> child instanceof Seq || child instanceof Dict));
        return inline ? FlowStyle.FLOW : FlowStyle.BLOCK;
    }

    private static String scalar(Value value) {
        if (value instanceof Text text) return text.value();
        if (value instanceof Omit) throw new Problem("'omit' cannot be written as YAML");
        if (!(value instanceof Real)) return Json.write(value);
        return PythonText.str(value).replaceFirst("^(-?\\d)e", "$1.0e").replaceFirst("inf|nan", ".$0");
    }
}
