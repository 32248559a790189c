package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.SetAttributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostTime;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Timestamp;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.TimeFormat;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;

/** The {@code file} module's times. Unless the task touches, those that it does not give are kept. */
record FileTimes(Arguments arguments, boolean touch) {
    private static final Time ACCESS = Time.named("access_time");
    private static final Time MODIFICATION = Time.named("modification_time");
    static final List<Parameter<?>> PARAMETERS =
            List.of(ACCESS.value(), ACCESS.format(), MODIFICATION.value(), MODIFICATION.format());

    private record Time(Parameter<String> value, Parameter<String> format) {
        static Time named(String name) {
            return new Time(
                    Parameter.text(name, "One of now, preserve, or the host's local time in '" + name + "_format'."),
                    Parameter.text(name + "_format", "How '" + name + "' is written, in the codes of strptime.")
                            .orElse("%Y%m%d%H%M.%S"));
        }
    }

    void set(Draft draft, PathState state) {
        FileStatus status = state.existing();
        Optional<Timestamp> access = differing(ACCESS, status.times().access(), draft);
        Optional<Timestamp> modification =
                differing(MODIFICATION, status.times().modification(), draft);
        if (access.isPresent() || modification.isPresent()) {
            draft.add(new SetAttributes(state.path(), status, status.attributes(), access, modification, state.via()));
        }
    }

    private Optional<Timestamp> differing(Time time, double present, Draft draft) {
        String written = arguments.find(time.value()).orElse(touch ? "now" : "preserve");
        if (written.equals("preserve")) return Optional.empty();
        if (written.equals("now")) return Optional.of(Timestamp.NOW);
        Long seconds = draft.observe(new HostTime(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(parse(time, written))));
        return seconds.doubleValue() == present ? Optional.empty() : Optional.of(new Timestamp(Optional.of(seconds)));
    }

    private LocalDateTime parse(Time time, String written) {
        String format = arguments.get(time.format());
        try {
            return TimeFormat.parse(format, written);
        } catch (DateTimeException e) {
            throw new HostFailure("'%s' must be now, preserve, or the host's local time as \"%s\" in quotes"
                    .formatted(time.value().name(), format));
        } catch (Problem e) {
            throw new HostFailure("in '" + time.format().name() + "': " + e.getMessage());
        }
    }
}
