package hpcplay.template.lookup;

import hpcplay.template.builtin.Globals;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.PercentFormat;
import hpcplay.template.runtime.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code sequence} lookup: {@code start=1 end=4 stride=1 format=%d}, or {@code 1-4/1:%d} for short. */
final class SequenceLookup {
    private static final String SETTINGS = "start end count stride format";
    private static final Pattern SHORT_FORM = Pattern.compile("(?:(\\w+)-)?(\\w+)(?:/(\\w+))?(?::(.+))?");

    private SequenceLookup() {}

    static void addTo(Library lookups) {
        lookups.add(
                "sequence",
                SETTINGS,
                call -> (call.items().isEmpty()
                                ? Stream.of("")
                                : call.items().stream().map(call::str))
                        .flatMap(term -> numbers(new Settings(call, longForm(term), SETTINGS), call))
                        .toList());
    }

    private static String longForm(String term) {
        Matcher parts = SHORT_FORM.matcher(term);
        if (!parts.matches()) return term;
        List<String> names = List.of("start", "end", "stride", "format");
        return IntStream.range(0, names.size())
                .filter(i -> parts.group(i + 1) != null)
                .mapToObj(i -> names.get(i) + "='" + parts.group(i + 1) + "'")
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> numbers(Settings settings, Call call) {
        if (!settings.rest().isEmpty()) throw new Problem("'" + settings.rest() + "' is not a key=value setting");
        long start = number(settings, "start").orElse(1L);
        long stride = number(settings, "stride").orElse(1L);
        Optional<Long> count = number(settings, "count");
        Optional<Long> end = number(settings, "end");
        if (count.isPresent() == end.isPresent()) throw new Problem("give either count or end");
        if (stride == 0) return Stream.empty();
        if (end.isPresent() && Long.signum(end.get() - start) == -Long.signum(stride)) {
            throw new Problem("the stride leads away from the end; change its sign");
        }
        long stop = end.map(last -> last + Long.signum(stride)).orElseGet(() -> start + count.orElseThrow() * stride);
        String format = settings.get("format").orElse("%d");
        return Globals.range(start, stop, stride).stream().map(number -> PercentFormat.apply(format, number, call));
    }

    private static Optional<Long> number(Settings settings, String name) {
        try {
            return settings.get(name).map(text -> text.startsWith("0x") ? Long.decode(text) : Long.valueOf(text));
        } catch (NumberFormatException e) {
            throw new Problem(name + " must be a whole number");
        }
    }
}
