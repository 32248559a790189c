package hpcplay.module.packaging;

import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * pip's arguments, with every URL taken off its command line: those of options go by the environment, and requirements
 * by standard input.
 */
record PipCall(List<String> words, Map<String, String> environment, List<String> requirements) {
    private static final Map<String, String> VARIABLES = Map.of(
            "-i", "PIP_INDEX_URL",
            "--index-url", "PIP_INDEX_URL",
            "--extra-index-url", "PIP_EXTRA_INDEX_URL",
            "-f", "PIP_FIND_LINKS",
            "--find-links", "PIP_FIND_LINKS",
            "--proxy", "PIP_PROXY");
    private static final List<String> REPEATABLE = List.of("PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS");
    private static final String AT_A_URL = "(\\w[^:=]*@ *)?[\\w+]+://.*";
    private static final String OF_REQUIREMENTS = "-[erc]|--(editable|requirement|constraint)";

    static PipCall hiding(List<String> all) {
        List<String> words = new ArrayList<>();
        Map<String, String> environment = new LinkedHashMap<>();
        List<String> requirements = new ArrayList<>();
        for (String word : all.stream().flatMap(given -> apart(given).stream()).toList()) {
            String option = words.isEmpty() ? "" : words.get(words.size() - 1);
            String variable = VARIABLES.get(option);
            if (variable != null && word.matches("\\S+")) {
                words.remove(words.size() - 1);
                environment.merge(
                        variable, word, (first, next) -> REPEATABLE.contains(variable) ? first + " " + next : next);
            } else if (!word.matches(AT_A_URL)) {
                words.add(word);
            } else if (option.matches(OF_REQUIREMENTS)) {
                requirements.add(words.remove(words.size() - 1) + " " + word);
            } else {
                requirements.add(word);
            }
        }
        if (!requirements.isEmpty()) words.addAll(List.of("-r", "/dev/stdin"));
        return new PipCall(words, environment, requirements);
    }

    /** Shell text that sets the environment, the positional parameters and {@code $requirements}. */
    Shell settings() {
        List<Shell> lines = new ArrayList<>();
        environment.forEach((name, value) -> lines.add(Shell.of("export", name + "=" + value)));
        lines.add(Shell.script("requirements={}", String.join("\n", requirements)));
        lines.add(Shell.of("set").operands(words.toArray()));
        return Shell.lines(lines);
    }

    /** An option of ours that is written in one word with its value becomes two. */
    private static List<String> apart(String word) {
        String[] parts = word.matches("-[a-z].+")
                ? new String[] {word.substring(0, 2), word.substring(2).strip()}
                : word.split("=", 2);
        boolean ours = VARIABLES.containsKey(parts[0]) || parts[0].matches(OF_REQUIREMENTS);
        return ours ? List.of(parts) : List.of(word);
    }
}
