package hpcplay.template;

import hpcplay.playbook.Layers;
import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Text;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds templars for tests. */
final class Fixture {
    static final Origin ORIGIN = new Origin("site.yml", 7, 3);

    private Fixture() {}

    static Templar templar(Map<String, ?> data, Path... folders) {
        Map<String, Value> values = ((Dict) written(Values.from(data))).fields();
        return new Templar(new Layers(List.of(values)), new SearchPath(List.of(folders)));
    }

    static Value template(String source) {
        return new Value.Template(source, ORIGIN);
    }

    /** The data as a loader gives it. Lazy mappings are left alone. */
    static Value written(Value data) {
        if (data instanceof Text text)
            return Node.Scalar.written(text.value(), ORIGIN).value();
        if (data instanceof Dict dict && !(dict.entries() instanceof LinkedHashMap)) return data;
        return Values.mapChildren(data, Fixture::written);
    }
}
