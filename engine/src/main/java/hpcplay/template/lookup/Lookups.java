package hpcplay.template.lookup;

import hpcplay.template.TemplateException;
import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Environment;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Every lookup. Each takes the list of its terms as its subject, and gives a list. */
public final class Lookups {
    public static final Library ALL = library();

    private static final Set<String> OUTWARD = Set.of("pipe", "lines", "password", "url");

    /** The variables alone decide what these give. Any other may give something else the next time. */
    private static final Set<String> STEADY = Set.of(
            "dict",
            "env",
            "flattened",
            "indexed_items",
            "inventory_hostnames",
            "items",
            "list",
            "nested",
            "sequence",
            "subelements",
            "template",
            "together",
            "vars");

    private Lookups() {}

    /** What {@code with_<name>} loops over. */
    public static Value loop(String name, Value terms, Environment environment) {
        Inspector inspector = new Inspector();
        Value list = inspector.apply("with_" + name, () -> new Seq(inspector.oneOrMany(terms)));
        return run(name, list, Arguments.of(), environment);
    }

    /** The functions {@code lookup} and {@code query}. */
    public static Value call(Call call, boolean wantList) {
        String name = call.text("name");
        if (!ALL.has(name)) throw new Problem(ALL.unknown(name));
        String errors = call.text("errors", "strict");
        if (!List.of("strict", "warn", "ignore").contains(errors))
            throw new Problem("errors must be strict, warn or ignore");
        Value found;
        try {
            found = run(name, new Seq(call.rest()), new Arguments(List.of(), call.keywords()), call.environment());
        } catch (Problem | TemplateException e) {
            if (errors.equals("strict")) throw e;
            return wantList ? Seq.EMPTY : Value.NONE;
        }
        List<Value> items = call.items(found);
        if (wantList || items.isEmpty()) return found;
        if (items.size() == 1) return items.get(0);
        if (!items.stream().allMatch(item -> call.open(item) instanceof Text)) return found;
        return Value.of(items.stream().map(call::text).collect(Collectors.joining(",")));
    }

    private static Value run(String name, Value terms, Arguments arguments, Environment environment) {
        Supplier<Value> lookup = () -> ALL.call(name, terms, arguments, environment);
        if (!STEADY.contains(Library.shortName(name))) Chance.take();
        return OUTWARD.contains(Library.shortName(name)) ? environment.reachOut(lookup) : lookup.get();
    }

    private static Library library() {
        Library lookups = new Library("lookup");
        ListLookups.addTo(lookups);
        SequenceLookup.addTo(lookups);
        FileLookups.addTo(lookups);
        IniLookup.addTo(lookups);
        ProcessLookups.addTo(lookups);
        CsvLookup.addTo(lookups);
        FileTreeLookup.addTo(lookups);
        PasswordLookup.addTo(lookups);
        UrlLookup.addTo(lookups);
        return lookups;
    }
}
