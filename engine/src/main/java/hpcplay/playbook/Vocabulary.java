package hpcplay.playbook;

import hpcplay.playbook.Keyword.Place;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The keys that one kind of mapping may have. */
record Vocabulary(String kind, Set<String> keys) {
    private static final List<String> LOOP_KEYS = List.of("name", "action", "args", "loop", "loop_control", "register");

    static final Vocabulary PLAY = of("a play", Keyword.allowedIn(Place.PLAY))
            .plus("name", "hosts", "vars_files", "roles", "pre_tasks", "tasks", "post_tasks", "handlers")
            .plus("gather_facts", "gather_subset", "gather_timeout", "fact_path", "serial", "order", "strategy")
            .plus("force_handlers", "max_fail_percentage", "vars_prompt");
    static final Vocabulary PLAYBOOK_IMPORT = of("import_playbook", List.of("name", "vars", "tags", "when"))
            .plus("import_playbook", "ansible.builtin.import_playbook");
    static final Vocabulary ROLE = of("a role", Keyword.allowedIn(Place.ROLE)).plus("role", "name");
    static final Vocabulary ROLE_META = of(
                    "a role's meta file", List.of("dependencies", "allow_duplicates", "galaxy_info", "collections"))
            .plus("argument_specs");
    static final Vocabulary QUESTION = of(
                    "an entry of vars_prompt", List.of("name", "prompt", "default", "private", "confirm"))
            .plus("encrypt", "salt", "salt_size", "unsafe");
    static final Vocabulary APPLY = of("'apply'", Keyword.allowedIn(Place.BLOCK));
    static final Vocabulary BLOCK =
            of("a block", Keyword.allowedIn(Place.BLOCK)).plus("name", "block", "rescue", "always");
    static final Vocabulary IMPORT =
            of("an import", Keyword.allowedIn(Place.TASK)).plus("name", "action", "args");
    static final Vocabulary INCLUDE =
            of("an include", Keyword.allowedIn(Place.INCLUDE)).plus(LOOP_KEYS);
    static final Vocabulary TASK = of("a task", Keyword.allowedIn(Place.TASK))
            .plus(LOOP_KEYS)
            .plus("local_action", "changed_when", "failed_when", "until", "retries", "delay", "async", "poll");
    static final Vocabulary LOOP_CONTROL =
            of("loop_control", List.of("loop_var", "index_var", "label", "extended", "pause"));

    /** Ansible has these; saying so is more use than calling them typos. */
    private static final Set<String> UNSUPPORTED = Set.of("become_exe", "debugger", "break_when", "extended_allitems");

    private static Vocabulary of(String kind, List<String> keys) {
        return new Vocabulary(kind, Set.copyOf(keys));
    }

    static boolean isUnsupported(String key) {
        return UNSUPPORTED.contains(key);
    }

    Vocabulary plus(String... more) {
        return plus(List.of(more));
    }

    private Vocabulary plus(List<String> more) {
        Set<String> all = new HashSet<>(keys);
        all.addAll(more);
        return new Vocabulary(kind, all);
    }

    boolean has(String key) {
        return keys.contains(key);
    }

    Node.Mapping check(Node node) {
        Node.Mapping mapping = node.asMapping(kind);
        for (Node.Entry entry : mapping.entries()) {
            if (!has(entry.name())) throw refusal(entry);
        }
        return mapping;
    }

    InputException refusal(Node.Entry entry) {
        String key = entry.name();
        String problem = isUnsupported(key)
                ? "hpcplay does not support '" + key + "'"
                : "'" + key + "' is not a keyword of " + kind + wayOut(key);
        return new InputException(entry.key().origin(), problem);
    }

    private String wayOut(String key) {
        String modern = key.replaceFirst("^(sudo|su)(?=_user$|$)", "become");
        if (has(modern)) return "; write '" + modern + "'";
        if (equals(BLOCK) && (key.equals("loop") || Loop.isKey(key))) {
            return "; move the block's tasks to a file, and loop over include_tasks";
        }
        if (equals(INCLUDE) && APPLY.has(key)) return "; put it under 'apply', or use an import";
        return Spelling.suggestion(key, keys);
    }
}
