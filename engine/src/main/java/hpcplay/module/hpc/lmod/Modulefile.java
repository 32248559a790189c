package hpcplay.module.hpc.lmod;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One entry of {@code lmod_modulefiles}.
 *
 * @param version empty if it has none
 * @param code its lines of Lua
 */
record Modulefile(String name, String version, boolean isDefault, boolean present, List<String> code) {
    private static final List<String> KEYS = List.of(
            "name",
            "version",
            "default",
            "description",
            "setenv",
            "prepend_path",
            "append_path",
            "depends_on",
            "conflicts",
            "lua",
            "state");

    // Lmod hides a name that starts with a dot, and takes "default" for a link.
    private static final String PART = "(?!default(/|$))\\w[\\w.+-]*";

    static Modulefile from(Value entry) {
        Fields unnamed = new Fields("an entry of lmod_modulefiles", entry);
        unnamed.refuseOtherKeys("a modulefile", KEYS);
        String fullName = fullName(unnamed);
        Fields fields = new Fields("lmod_modulefiles: " + fullName, entry);
        int slash = fullName.lastIndexOf('/');
        if (slash < 0 && fields.flag("default"))
            throw new HostFailure("lmod_modulefiles: " + fullName + " needs a version to be the default");
        return new Modulefile(
                slash < 0 ? fullName : fullName.substring(0, slash),
                slash < 0 ? "" : fullName.substring(slash + 1),
                fields.flag("default"),
                present(fields),
                code(fields, fullName));
    }

    String fullName() {
        return version.isEmpty() ? name : name + "/" + version;
    }

    /** The Lua that makes this the default among the versions of its name. */
    String asDefault() {
        return call("module_version", fullName(), "default");
    }

    private static String fullName(Fields fields) {
        String fullName = text(fields, "name");
        if (fields.find("version").isPresent()) fullName += "/" + text(fields, "version");
        if (!fullName.matches(PART + "(/" + PART + ")*")) {
            throw new HostFailure("lmod_modulefiles: '" + fullName + "' cannot name a module; a name and a version"
                    + " have letters, digits and . _ + -, start with no dot, and are not 'default'");
        }
        return fullName;
    }

    private static boolean present(Fields fields) {
        String state = fields.find("state").map(PythonText::str).orElse("present");
        return switch (state.toLowerCase(Locale.ROOT)) {
            case "present" -> true;
            case "absent" -> false;
            default -> throw fields.wrong("state", "present or absent");
        };
    }

    private static List<String> code(Fields fields, String fullName) {
        List<String> code = new ArrayList<>();
        if (fields.find("description").isPresent()) {
            code.add(call("whatis", "Description: " + fields.text("description").strip()));
            code.add(call("help", fields.text("description")));
        }
        texts(fields, "conflicts").forEach(other -> code.add(call("conflict", other)));
        texts(fields, "depends_on").forEach(other -> code.add(call("depends_on", other)));
        eachVariable(fields, fullName, "setenv", (values, name) -> code.add(call("setenv", name, text(values, name))));
        for (String function : List.of("prepend_path", "append_path")) {
            eachVariable(
                    fields,
                    fullName,
                    function,
                    (values, name) -> code.add(call(function, name, String.join(":", texts(values, name)))));
        }
        if (fields.find("lua").isPresent()) code.add(text(fields, "lua").stripTrailing());
        return code;
    }

    private static void eachVariable(Fields fields, String fullName, String key, BiConsumer<Fields, String> action) {
        fields.find(key).ifPresent(mapping -> {
            String subject = "lmod_modulefiles: " + key + " of " + fullName;
            Fields values = new Fields(subject, mapping);
            for (String name : values.names()) {
                if (!name.matches("[A-Za-z_]\\w*"))
                    throw new HostFailure(subject + ": '" + name + "' cannot name an environment variable");
                action.accept(values, name);
            }
        });
    }

    private static String text(Fields fields, String key) {
        return text(fields.get(key), fields, key);
    }

    /** A list, or a single value for one. */
    private static List<String> texts(Fields fields, String key) {
        return fields.find(key).stream()
                .flatMap(value -> value instanceof Value.Seq list ? list.items().stream() : Stream.of(value))
                .map(value -> text(value, fields, key))
                .toList();
    }

    /** YAML reads a bare 3.10 as 3.1 and a bare "on" as true, and what was written is then lost. */
    private static String text(Value value, Fields fields, String key) {
        if (value instanceof Value.Text || value instanceof Value.Int) return PythonText.str(value);
        throw fields.wrong(key, "text in quotes");
    }

    private static String call(String function, String... arguments) {
        return Stream.of(arguments).map(Modulefile::literal).collect(Collectors.joining(", ", function + "(", ")"));
    }

    private static String literal(String text) {
        StringBuilder lua = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '"' || character == '\\') lua.append('\\').append(character);
            else if (character == '\n') lua.append("\\n");
            else if (character < ' ') lua.append(String.format(Locale.ROOT, "\\%03d", (int) character));
            else lua.append(character);
        }
        return lua.append('"').toString();
    }
}
