package hpcplay.template.builtin;

import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Filters that apply another filter or a test to each item. */
final class SelectionFilters {
    private SelectionFilters() {}

    static void addTo(Library filters) {
        filters.add("map", "* attribute default **", SelectionFilters::map);
        filters.add("select", "* **", call -> select(call, item -> item, true));
        filters.add("reject", "* **", call -> select(call, item -> item, false));
        filters.add(
                "selectattr", "attribute * **", call -> select(call, item -> ListFilters.attribute(item, call), true));
        filters.add(
                "rejectattr", "attribute * **", call -> select(call, item -> ListFilters.attribute(item, call), false));
    }

    private static List<Value> map(Call call) {
        if (call.rest().isEmpty()) {
            if (call.given("attribute").isEmpty()) throw new Problem("name a filter, or give attribute=");
            return items(call).map(item -> ListFilters.attribute(item, call)).toList();
        }
        Map<String, Value> keywords = new LinkedHashMap<>(call.keywords());
        for (String name : List.of("attribute", "default"))
            call.given(name).ifPresent(value -> keywords.put(name, value));
        return items(call)
                .map(item -> Budget.hold(delegate(Builtins.FILTERS, item, keywords, call)))
                .toList();
    }

    private static List<Value> select(Call call, UnaryOperator<Value> tested, boolean wanted) {
        return items(call)
                .filter(item -> {
                    Value subject = tested.apply(item);
                    return wanted
                            == call.truth(
                                    call.rest().isEmpty()
                                            ? subject
                                            : delegate(Builtins.TESTS, subject, call.keywords(), call));
                })
                .toList();
    }

    /** A secret list's items are marked, so that what they are passed to keeps them out of its messages. */
    private static Stream<Value> items(Call call) {
        return call.truth(call.subject()) ? call.items().stream().map(call::mark).toList().stream() : Stream.empty();
    }

    private static Value delegate(Library library, Value item, Map<String, Value> keywords, Call call) {
        Arguments arguments = new Arguments(call.rest().subList(1, call.rest().size()), keywords);
        return library.call(call.text(call.rest().get(0)), item, arguments, call.environment());
    }
}
