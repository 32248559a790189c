package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.SetAttributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostTime;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Timestamp;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code file} module's times. Unless the task touches, those that it does not give are kept. */
record FileTimes(Arguments arguments, boolean touch) {
    private static final String FORM = "now, preserve, or the host's local time as \"YYYYmmddHHMM.SS\" in quotes";
    private static final Pattern STAMP = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)\\.(\\d\\d?)");
    private static final Parameter<String> ACCESS = Parameter.text("access_time", "One of " + FORM + ".");
    private static final Parameter<String> MODIFICATION = Parameter.text("modification_time", "One of " + FORM + ".");
    static final List<Parameter<?>> PARAMETERS = List.of(ACCESS, MODIFICATION);

    void set(Draft draft, PathState state) {
        FileStatus status = state.existing();
        Optional<Timestamp> access = differing(ACCESS, status.times().access(), draft);
        Optional<Timestamp> modification =
                differing(MODIFICATION, status.times().modification(), draft);
        if (access.isPresent() || modification.isPresent()) {
            draft.add(new SetAttributes(state.path(), status, status.attributes(), access, modification));
        }
    }

    private Optional<Timestamp> differing(Parameter<String> parameter, double present, Draft draft) {
        String written = arguments.find(parameter).orElse(touch ? "now" : "preserve");
        if (written.equals("preserve")) return Optional.empty();
        if (written.equals("now")) return Optional.of(Timestamp.NOW);
        Matcher stamp = STAMP.matcher(written);
        if (!stamp.matches()) throw new HostFailure("'" + parameter.name() + "' must be " + FORM);
        Long seconds = draft.observe(new HostTime(stamp.replaceFirst("$1-$2-$3 $4:$5:$6")));
        return seconds.doubleValue() == present ? Optional.empty() : Optional.of(new Timestamp(Optional.of(seconds)));
    }
}
