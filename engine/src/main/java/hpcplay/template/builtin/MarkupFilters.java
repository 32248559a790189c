package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Undefined;
import java.util.StringJoiner;

/** Filters for XML and HTML. */
final class MarkupFilters {
    private MarkupFilters() {}

    static void addTo(Library filters) {
        filters.add("xmlattr", "autospace", MarkupFilters::attributes);
    }

    private static String attributes(Call call) {
        StringJoiner attributes = new StringJoiner(" ", call.flag("autospace", true) ? " " : "", "").setEmptyValue("");
        call.entries().forEach((key, value) -> {
            if (value instanceof Undefined || call.open(value) instanceof None) return;
            String name = call.text(key);
            if (name.matches("(?s).*[\\s/>=].*")) throw new Problem("'" + name + "' cannot be an attribute's name");
            attributes.add(TextFilters.escapeHtml(name) + "=\"" + TextFilters.escapeHtml(call.str(value)) + "\"");
        });
        return attributes.toString();
    }
}
