package hpcplay.playbook;

import hpcplay.source.Definitions;
import hpcplay.source.Node;
import hpcplay.source.SourceFiles;
import hpcplay.template.SearchPath;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a task inherits from the play, roles, includes and blocks around it. Lists run from the outside in.
 *
 * @param parameters variables of roles and includes, which beat even {@code set_fact}
 * @param files the playbook, and then each file that led here
 */
public record Scope(
        Map<Keyword, List<Node>> keywords, List<Map<String, Value>> parameters, List<Role> roles, List<Path> files) {

    static Scope of(Path playbook) {
        return new Scope(Map.of(), List.of(), List.of(), List.of(playbook));
    }

    /** The innermost setting. */
    public Optional<Node> setting(Keyword keyword) {
        return last(settings(keyword));
    }

    /** Every setting, for the keywords that add up: when, tags, vars and environment. */
    public List<Node> settings(Keyword keyword) {
        return keywords.getOrDefault(keyword, List.of());
    }

    public List<Node> conditions() {
        return settings(Keyword.WHEN).stream()
                .flatMap(node -> node.oneOrMany().stream())
                .toList();
    }

    public List<Map<String, Value>> variables() {
        return settings(Keyword.VARS).stream().map(Scope::variablesIn).toList();
    }

    public Optional<Role> role() {
        return last(roles);
    }

    public Path playbookFolder() {
        return SourceFiles.folderOf(files.get(0));
    }

    /** The variables that tell a task where it is. */
    public Map<String, Value> places() {
        Map<String, Value> places = new LinkedHashMap<>();
        places.put("playbook_dir", Value.of(playbookFolder().toString()));
        places.put(
                "ansible_search_path",
                Values.from(searchPath().folders().stream().map(Path::toString).toList()));
        role().ifPresent(role -> {
            places.put("role_name", Value.of(role.shortName()));
            places.put("ansible_collection_name", Values.from(role.collection().orElse(null)));
            places.put("ansible_role_name", Value.of(role.name()));
            places.put("role_path", Value.of(role.folder().toString()));
        });
        return places;
    }

    /** Where files and templates are looked for. */
    public SearchPath searchPath() {
        List<Path> folders = new ArrayList<>();
        roles.forEach(role -> folders.add(0, role.folder()));
        folders.add(folder());
        folders.add(playbookFolder());
        return new SearchPath(folders.stream().distinct().toList());
    }

    /** The folder of the file that is being read. */
    Path folder() {
        return SourceFiles.folderOf(files.get(files.size() - 1));
    }

    static Map<String, Value> variablesIn(Node vars) {
        return Definitions.of(vars.asMapping("'vars'"));
    }

    static Map<String, Value> ownVariables(Node.Mapping written) {
        return written.get("vars").map(Scope::variablesIn).orElse(Map.of());
    }

    /** Adds the keywords that the mapping sets. */
    Scope within(Node.Mapping mapping) {
        Scope scope = this;
        for (Keyword keyword : Keyword.values()) {
            Optional<Node> setting = mapping.get(keyword.written());
            if (setting.isPresent()) scope = scope.with(keyword, setting.get());
        }
        return scope;
    }

    Scope with(Keyword keyword, Node setting) {
        return replacing(keyword, append(settings(keyword), setting));
    }

    Scope without(Keyword keyword) {
        return replacing(keyword, List.of());
    }

    Scope withParameters(Map<String, Value> more) {
        return new Scope(keywords, append(parameters, more), roles, files);
    }

    /** A role has its own {@code collections}, and not those of the playbook. */
    Scope inRole(Role role, Optional<Node> collections) {
        return new Scope(keywords, parameters, append(roles, role), files)
                .replacing(Keyword.COLLECTIONS, collections.stream().toList());
    }

    /** Tells a role that is included or imported here which roles led to it, the nearest first. */
    Scope calledByItsRole() {
        if (roles.isEmpty()) return this;
        Role caller = roles.get(roles.size() - 1);
        Map<String, Value> callers = new LinkedHashMap<>();
        callers.put("ansible_parent_role_names", before("ansible_parent_role_names", caller.name()));
        callers.put(
                "ansible_parent_role_paths",
                before("ansible_parent_role_paths", caller.folder().toString()));
        return withParameters(callers);
    }

    private Value before(String list, String first) {
        List<Value> items = new ArrayList<>(List.of(Value.of(first)));
        if (new Layers(parameters).find(list).orElse(Value.NONE) instanceof Value.Seq earlier)
            items.addAll(earlier.items());
        return new Value.Seq(items);
    }

    Scope inFile(Path file) {
        return new Scope(keywords, parameters, roles, append(files, file));
    }

    /** The same keywords, at the top of another playbook. */
    Scope inPlaybook(Path playbook) {
        return new Scope(keywords, parameters, roles, List.of(playbook));
    }

    private Scope replacing(Keyword keyword, List<Node> settings) {
        Map<Keyword, List<Node>> changed = new EnumMap<>(Keyword.class);
        changed.putAll(keywords);
        changed.put(keyword, settings);
        return new Scope(changed, parameters, roles, files);
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    private static <T> Optional<T> last(List<T> list) {
        return list.isEmpty() ? Optional.empty() : Optional.of(list.get(list.size() - 1));
    }
}
