package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Optional;

/** Python's {@code datetime}, without a time zone of its own. */
public record Moment(LocalDateTime time) implements TemplateObject {
    public static Moment at(Instant instant, ZoneId zone) {
        return new Moment(LocalDateTime.ofInstant(instant, zone));
    }

    @Override
    public String typeName() {
        return "datetime";
    }

    @Override
    public Optional<Value> attribute(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "year" -> Value.of(time.getYear());
                    case "month" -> Value.of(time.getMonthValue());
                    case "day" -> Value.of(time.getDayOfMonth());
                    case "hour" -> Value.of(time.getHour());
                    case "minute" -> Value.of(time.getMinute());
                    case "second" -> Value.of(time.getSecond());
                    default -> null;
                });
    }

    @Override
    public Value asData() {
        return Value.of(iso(" "));
    }

    public ZonedDateTime local() {
        return time.atZone(ZoneId.systemDefault());
    }

    public String iso(String separator) {
        return TimeFormat.format(
                "%Y-%m-%d" + separator + "%H:%M:%S" + (time.get(ChronoField.MICRO_OF_SECOND) == 0 ? "" : ".%f"),
                local());
    }
}
