package hpcplay.module.hpc.adoption;

import hpcplay.module.api.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What replacing a site's files would lose, and the variables that keep it. */
final class Losses {
    private final List<String> unkept = new ArrayList<>();
    private final Map<String, Object> variables = new LinkedHashMap<>();

    /** Something that no variable for the whole cluster keeps, with its way out. */
    void add(String sentence) {
        unkept.add(sentence);
    }

    /** An empty mapping keeps nothing, and is left out. */
    void keepBy(String variable, Object value) {
        if (!value.equals(Map.of())) variables.put(variable, value);
    }

    Result result() {
        return Result.ok().with("unkept", unkept).with("variables", variables);
    }

    /** Slurm minds neither the case of its words nor the order of a list. */
    static boolean same(String one, String other) {
        return words(one).equals(words(other));
    }

    private static Set<String> words(String value) {
        String plain = value.startsWith("/") ? value : value.toLowerCase(Locale.ROOT);
        return Set.copyOf(List.of(plain.split(",", -1)));
    }
}
