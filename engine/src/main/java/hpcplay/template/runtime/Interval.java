package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.time.Duration;
import java.util.Optional;

/** Python's {@code timedelta}: one date less another. */
public record Interval(Duration length) implements TemplateObject {
    private static final long DAY = Duration.ofDays(1).toSeconds();

    @Override
    public String typeName() {
        return "timedelta";
    }

    @Override
    public Optional<Value> attribute(String name) {
        if (name.equals("days")) return Optional.of(Value.of(days()));
        return name.equals("seconds") ? Optional.of(Value.of(seconds())) : Optional.empty();
    }

    @Override
    public Value asData() {
        String days = days() == 0 ? "" : days() + (Math.abs(days()) == 1 ? " day, " : " days, ");
        return Value.of(days + "%d:%02d:%02d".formatted(seconds() / 3600, seconds() / 60 % 60, seconds() % 60));
    }

    private long days() {
        return Math.floorDiv(length.toSeconds(), DAY);
    }

    private long seconds() {
        return Math.floorMod(length.toSeconds(), DAY);
    }
}
