package hpcplay.playbook;

import java.util.List;
import java.util.Set;

/** {@code --tags} and {@code --skip-tags}, with Ansible's special tags. */
public record TagFilter(List<String> wanted, List<String> skipped) {
    public static final TagFilter NONE = new TagFilter(List.of(), List.of());

    public TagFilter {
        wanted = wanted.isEmpty() ? List.of("all") : wanted;
    }

    public boolean selects(Set<String> tags) {
        return isWanted(tags) && !isSkipped(tags);
    }

    private boolean isWanted(Set<String> tags) {
        if (tags.contains("always") || named(wanted, tags)) return true;
        return !tags.contains("never") && (wanted.contains("all") || (wanted.contains("tagged") && !tags.isEmpty()));
    }

    private boolean isSkipped(Set<String> tags) {
        if (skipped.contains("all")) return !tags.contains("always") || skipped.contains("always");
        return named(skipped, tags) || (skipped.contains("tagged") && !tags.isEmpty());
    }

    private static boolean named(List<String> names, Set<String> tags) {
        return tags.isEmpty() ? names.contains("untagged") : names.stream().anyMatch(tags::contains);
    }
}
