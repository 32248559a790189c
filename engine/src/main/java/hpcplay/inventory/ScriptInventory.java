package hpcplay.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Definitions;
import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.source.Node;
import hpcplay.source.Programs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the JSON that an executable inventory prints. */
final class ScriptInventory {
    private static final String META = "_meta";
    private static final List<String> SECTIONS = List.of("hosts", "vars", "children");

    private final Path program;
    private final Origin origin;
    private final InventoryBuilder inventory;
    private final Documents documents;
    private final Set<String> hosts = new LinkedHashSet<>();

    private ScriptInventory(Path program, InventoryBuilder inventory, Documents documents) {
        this.program = program;
        this.origin = SourceFiles.origin(program);
        this.inventory = inventory;
        this.documents = documents;
    }

    static void read(Path program, InventoryBuilder inventory, Documents documents) {
        new ScriptInventory(program, inventory, documents).read();
    }

    private void read() {
        Map<String, Value> groups = ask("--list")
                .orElseThrow(() -> new InputException(origin, "this prints nothing on '--list'; JSON is expected"));
        Optional<Map<String, Value>> known = Optional.ofNullable(groups.remove(META))
                .map(meta -> mapping(meta, META).get("hostvars"))
                .map(hostvars -> mapping(hostvars, META + ".hostvars"));
        groups.forEach(this::group);
        for (String host : hosts) {
            Map<String, Value> own = known.map(all -> mapping(all.getOrDefault(host, Value.NONE), "hostvars." + host))
                    .or(() -> ask("--host", host))
                    .orElse(Map.of());
            inventory.addHost(host, Inventory.UNGROUPED, variables(Value.Dict.of(own)));
        }
    }

    private void group(String name, Value written) {
        inventory.addGroup(name);
        Map<String, Value> sections = written instanceof Value.Seq ? Map.of("hosts", written) : mapping(written, name);
        if (!sections.isEmpty() && SECTIONS.stream().noneMatch(sections::containsKey)) {
            // An old form: a host with its variables, in a group of its own name.
            addHost(name, name);
            inventory.addVariables(name, variables(Value.Dict.of(sections)));
            return;
        }
        sections.forEach((section, value) -> {
            String place = name + "." + section;
            switch (section) {
                case "hosts" -> names(value, place).forEach(host -> addHost(host, name));
                case "children" -> names(value, place).forEach(child -> inventory.addChild(name, child, origin));
                case "vars" -> inventory.addVariables(name, variables(Value.Dict.of(mapping(value, place))));
                default ->
                    documents
                            .warnings()
                            .warn(
                                    origin,
                                    "'" + place + "' in its output is not read"
                                            + Spelling.suggestion(section, SECTIONS));
            }
        });
    }

    private void addHost(String host, String group) {
        if (!HostRanges.isHostName(host))
            throw new InputException(origin, "'" + host + "' in its output is not a host name");
        hosts.add(host);
        inventory.addHost(host, group, Map.of());
    }

    /** Empty if it prints nothing. */
    private Optional<Map<String, Value>> ask(String... arguments) {
        String printed = new String(Programs.output(program, List.of(arguments)), UTF_8);
        if (printed.isBlank()) return Optional.empty();
        String question = String.join(" ", arguments);
        Value answer;
        try {
            answer = Json.parse(printed);
        } catch (InputException e) {
            // The parser's message may quote a password.
            throw new InputException(
                    origin,
                    "what this prints on '%s' is not JSON (line %d, column %d); other text belongs on the standard error"
                            .formatted(question, e.origin().line(), e.origin().column()));
        }
        return Optional.of(mapping(answer, question));
    }

    private Map<String, Value> variables(Value.Dict data) {
        Map<String, Value> variables = data.fields();
        variables.replaceAll((name, value) -> written(value));
        return Definitions.of(variables, origin);
    }

    /** As in Ansible, a script's text can be a template, unless it is wrapped as unsafe. */
    private Value written(Value data) {
        if (data instanceof Value.Text text)
            return Node.Scalar.written(text.value(), origin).value();
        if (data instanceof Value.Dict dict) {
            Optional<Value> wrapped = dict.get("__ansible_unsafe")
                    .or(() -> dict.get("__ansible_vault")
                            .map(text -> documents.vault().value(PythonText.str(text), origin)));
            if (wrapped.isPresent()) return wrapped.get();
        }
        return Values.mapChildren(data, this::written);
    }

    private Map<String, Value> mapping(Value value, String place) {
        if (value instanceof Value.Dict dict) return dict.fields();
        if (value instanceof Value.None) return Value.Dict.EMPTY.fields();
        throw new InputException(origin, "its output for '" + place + "' must be a JSON object");
    }

    private List<String> names(Value value, String place) {
        if (value instanceof Value.Seq list && list.items().stream().allMatch(Value.Text.class::isInstance)) {
            return list.items().stream().map(PythonText::str).toList();
        }
        throw new InputException(origin, "its output for '" + place + "' must be a list of names");
    }
}
