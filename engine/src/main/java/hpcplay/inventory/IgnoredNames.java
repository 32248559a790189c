package hpcplay.inventory;

import java.util.List;
import java.util.regex.Pattern;

/** The entries of an inventory folder that are no inventories. */
public record IgnoredNames(List<String> endings, List<Pattern> patterns) {
    public static final IgnoredNames USUAL = new IgnoredNames(
            List.of(".pyc", ".pyo", ".swp", ".bak", "~", ".rpm", ".md", ".txt", ".rst", ".orig", ".cfg", ".retry"),
            List.of());

    private static final List<String> VARIABLE_FOLDERS = List.of("group_vars", "host_vars", "vars_plugins");

    boolean has(String name) {
        return name.startsWith(".")
                || VARIABLE_FOLDERS.contains(name)
                || endings.stream().anyMatch(name::endsWith)
                || patterns.stream().anyMatch(pattern -> pattern.matcher(name).find());
    }
}
