package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Comparison;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Members;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import java.util.List;
import java.util.Locale;

/** Filters for any kind of value. */
final class GeneralFilters {
    private static final List<String> TRUE_WORDS = List.of("yes", "on", "true", "1");

    private GeneralFilters() {}

    static void addTo(Library filters) {
        filters.add("default d", "default_value boolean", GeneralFilters::orDefault);
        filters.add("mandatory", "msg", GeneralFilters::mandatory);
        filters.add("ternary", "true_val false_val none_val", GeneralFilters::ternary);
        filters.add(
                "bool",
                call -> call.opened() instanceof Text text
                        ? TRUE_WORDS.contains(text.value().toLowerCase(Locale.ROOT))
                        : Comparison.equal(call.subject(), Value.TRUE, call));
        filters.add("string", Call::str);
        filters.add("safe", Call::subject);
        filters.add("type_debug", call -> Types.name(call.opened()));
        filters.add(
                "attr",
                "name",
                call -> call.opened() instanceof Dict
                        ? new Undefined("'attr' does not read a mapping's keys; use [brackets]")
                        : Members.get(call.subject(), call.required("name")));
        filters.add("extract", "container morekeys", GeneralFilters::extract);
    }

    private static Value orDefault(Call call) {
        boolean missing = (call.subject() instanceof Undefined && !Types.NOTHING.equals(call.subject()))
                || (call.flag("boolean", false) && !call.truth(call.subject()));
        return missing ? call.given("default_value").orElse(Value.of("")) : call.subject();
    }

    private static Value mandatory(Call call) {
        if (!(call.subject() instanceof Undefined undefined)) return call.subject();
        throw new Problem(call.option("msg")
                .map(call::str)
                .orElseGet(() -> undefined.reason() + undefined.hint().get()));
    }

    private static Value ternary(Call call) {
        if (call.opened() instanceof None && call.option("none_val").isPresent()) return call.required("none_val");
        return call.required(call.truth(call.subject()) ? "true_val" : "false_val");
    }

    private static Value extract(Call call) {
        Value found = Members.get(call.required("container"), call.subject());
        for (Value key : call.option("morekeys").map(call::oneOrMany).orElse(List.of()))
            found = Members.get(found, call.mark(key));
        return found;
    }
}
