package hpcplay.playbook;

import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads playbooks, and the files and roles that a running play includes. Mistakes are collected, and thrown together
 * as an {@link InvalidPlaybook}; an include of something that is not there is an {@link InputException}.
 *
 * @param extraVariables those of {@code -e}, which the names of imports may use
 * @param playDefaults keywords for the plays that do not write them
 */
public record Loader(
        Documents documents,
        ModuleCatalog modules,
        RoleFolders roleFolders,
        InstalledCollections collections,
        Map<String, Value> extraVariables,
        Map<String, Value> playDefaults) {

    public List<Play> playbook(Path file) {
        return Problems.unlessAny(problems -> playbook(file, problems));
    }

    List<Play> playbook(Path file, Problems problems) {
        return new PlayReader(this, problems).playbook(Scope.of(file), List.of(), 0);
    }

    /** A play that is in no file, as if it were in one in this folder. */
    public Play play(Node.Mapping written, Path folder) {
        Scope scope = Scope.of(folder.resolve("command line"));
        return Problems.unlessAny(
                        problems -> new PlayReader(this, problems).plays(List.of(written), scope, List.of(), 0))
                .get(0);
    }

    /** Loads what {@code include_tasks} names. The bindings are its loop variables. */
    public Fragment tasks(Play play, Task include, String file, Map<String, Value> bindings) {
        return Problems.unlessAny(problems -> tasks(play, include, file, bindings, problems));
    }

    Fragment tasks(Play play, Task include, String file, Map<String, Value> bindings, Problems problems) {
        TaskReader reader = new TaskReader(this, play.variables(), problems);
        List<Item> items = new ArrayList<>();
        Scope scope = inside(include, bindings);
        Path found = reader.locate(file, include.origin(), scope);
        problems.collect(() -> items.addAll(reader.file(found, scope, false)));
        return reader.fragment(items);
    }

    /** Loads what {@code include_role} names. */
    public Fragment role(Play play, Task include, RoleRequest request, Map<String, Value> bindings) {
        return Problems.unlessAny(problems -> role(play, include, request, bindings, problems));
    }

    Fragment role(Play play, Task include, RoleRequest request, Map<String, Value> bindings, Problems problems) {
        TaskReader reader = new TaskReader(this, play.variables(), problems);
        Map<String, Value> variables = new LinkedHashMap<>(Scope.ownVariables(include.written()));
        variables.putAll(bindings);
        List<Item> items = reader.roles().requested(request, variables, include.origin(), inside(include, bindings));
        return reader.fragment(items);
    }

    /** Reads an entry of {@code vars_files}: the first of these files that exists. */
    public Map<String, Value> variableFile(List<String> names, Origin origin, Scope scope) {
        return names.stream()
                .flatMap(name -> scope.searchPath().find("vars", name).stream())
                .findFirst()
                .map(documents::variables)
                .orElseThrow(() -> new InputException(origin, "there is no file " + String.join(" or ", names)));
    }

    /** The document of a playbook, a file of tasks or a role's meta file. */
    Node document(Path file) {
        Node node = documents.node(file);
        return documents.isEncrypted(node.origin()) ? EncryptedData.marked(node) : node;
    }

    /** An include's own keywords are for itself; its tasks get its variables and what it says to {@code apply}. */
    private static Scope inside(Task include, Map<String, Value> bindings) {
        Scope scope = include.enclosing()
                .withParameters(Scope.ownVariables(include.written()))
                .withParameters(bindings);
        Node apply = include.action().argument("apply").orElse(new Node.Scalar(Value.NONE, include.origin()));
        return scope.within(Vocabulary.APPLY.check(apply));
    }
}
