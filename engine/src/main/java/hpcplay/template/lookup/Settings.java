package hpcplay.template.lookup;

import hpcplay.source.Spelling;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A term such as {@code name section=db}: its {@code key=value} words override the lookup's keywords. */
final class Settings {
    private final Call call;
    private final Map<String, String> written = new HashMap<>();
    private final List<String> rest = new ArrayList<>();

    Settings(Call call, String term, String names) {
        this.call = call;
        List<String> known = List.of(names.split(" ", -1));
        for (MatchResult word : Pattern.compile("(\\w+)=(?:'([^']*)'|\"([^\"]*)\"|(\\S*))|\\S+")
                .matcher(term)
                .results()
                .toList()) {
            String name = word.group(1);
            if (name == null) {
                rest.add(word.group());
            } else if (known.contains(name)) {
                written.put(
                        name,
                        Stream.of(word.group(2), word.group(3), word.group(4))
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(""));
            } else {
                throw new Problem("unknown setting '" + name + "'" + Spelling.suggestion(name, known));
            }
        }
    }

    /** For a term whose first word is never a setting. */
    static Settings afterFirstWord(Call call, String term, String names) {
        String[] parts = term.strip().split(" ", 2);
        Settings settings = new Settings(call, parts.length == 2 ? parts[1] : "", names);
        settings.rest.add(0, parts[0]);
        return settings;
    }

    /** The words that are not settings. */
    String rest() {
        return String.join(" ", rest);
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(written.get(name)).or(() -> call.option(name).map(call::str));
    }

    boolean flag(String name) {
        return flag(name, false);
    }

    boolean flag(String name, boolean fallback) {
        return get(name)
                .map(text -> Values.asBoolean(Value.of(text))
                        .orElseThrow(() -> new Problem(name + " must be true or false")))
                .orElse(fallback);
    }

    int number(String name, int fallback) {
        return get(name)
                .map(text ->
                        Values.asLong(Value.of(text)).orElseThrow(() -> new Problem(name + " must be a whole number")))
                .map(Math::toIntExact)
                .orElse(fallback);
    }

    boolean isWritten(String name) {
        return written.containsKey(name);
    }
}
