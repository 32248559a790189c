package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Interval;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Moment;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.TimeFormat;

/** The methods of dates and of their differences. */
final class TimeMethods {
    private TimeMethods() {}

    static void addTo(Library methods) {
        methods.add(
                "strftime",
                "format",
                call -> TimeFormat.format(call.text("format"), moment(call).local()));
        methods.add("isoformat", call -> moment(call).iso("T"));
        methods.add("timestamp", call -> moment(call).local().toInstant().toEpochMilli() / 1e3);
        methods.add("weekday", call -> moment(call).time().getDayOfWeek().getValue() - 1);
        methods.add("total_seconds", call -> {
            if (call.opened() instanceof Interval interval)
                return interval.length().toMillis() / 1e3;
            throw Problem.expected("the difference of two dates", call.opened());
        });
    }

    private static Moment moment(Call call) {
        if (call.opened() instanceof Moment moment) return moment;
        throw Problem.expected("a date", call.opened());
    }
}
