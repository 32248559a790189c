package hpcplay.template.builtin;

import hpcplay.template.lookup.Lookups;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Invocable;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Moment;
import hpcplay.template.runtime.Namespace;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.TimeFormat;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Undefined;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The functions that every template can call. */
public final class Globals {
    private Globals() {}

    static void addTo(Library functions) {
        functions.add("range", "start stop step", Globals::range);
        functions.add("dict", "* **", call -> new Dict(DictFilters.construct(call)));
        functions.add("namespace", "* **", call -> new Namespace(new Dict(DictFilters.construct(call)).fields()));
        functions.add("undef", "hint", Globals::undefined);
        functions.add("now", "utc fmt", Globals::now);
        functions.add("joiner", "sep", Globals::joiner);
        functions.add("lookup", "name * wantlist errors **", call -> Lookups.call(call, call.flag("wantlist", false)));
        functions.add("query q", "name * wantlist errors **", call -> Lookups.call(call, true));
    }

    /** The numbers from the start up to, but without, the stop. */
    public static List<Value> range(long start, long stop, long step) {
        if (step == 0) throw new Problem("the step must not be zero");
        int count = Limits.items(Math.max(0, Math.ceil(((double) stop - start) / step)));
        Budget.spend(Work.STEP, count);
        return IntStream.range(0, count)
                .<Value>mapToObj(i -> Value.of(start + i * step))
                .toList();
    }

    private static List<Value> range(Call call) {
        long first = Types.whole(call.open(call.required("start"))).longValueExact();
        return call.given("stop")
                .map(stop -> range(first, Types.whole(call.open(stop)).longValueExact(), call.integer("step", 1)))
                .orElseGet(() -> range(0, first, 1));
    }

    private static Value undefined(Call call) {
        String hint = call.text("hint", "a variable that must be overridden is not");
        return new Undefined(call.sawSecret() ? Secret.MASK : hint);
    }

    private static Value now(Call call) {
        ZonedDateTime now = Chance.now().atZone(call.flag("utc", false) ? ZoneId.of("UTC") : ZoneId.systemDefault());
        return call.option("fmt")
                .<Value>map(format -> Value.of(TimeFormat.format(call.text(format), now)))
                .orElse(new Moment(now.toLocalDateTime()));
    }

    private static Invocable joiner(Call call) {
        Value separator = call.given("sep").orElse(Value.of(", "));
        Iterator<Value> results =
                Stream.iterate((Value) Value.of(""), previous -> separator).iterator();
        return arguments -> results.next();
    }
}
