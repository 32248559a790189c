package hpcplay.cli;

import hpcplay.playbook.Item;
import hpcplay.playbook.Loader;
import hpcplay.playbook.Play;
import hpcplay.source.Definitions;
import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Warns of variables that nearly have the name of a bundled role's, as that role would go on with its default. */
record MisspeltVariables(Loader loader) {
    /** A short name is near too many others for two slips to tell anything. */
    private static final int SHORTEST_WITH_TWO_SLIPS = 10;

    void warnOf(List<Map<String, Value>> inventoryLayers, List<Play> plays) {
        List<Play> ours = plays.stream().filter(this::usesBundledRole).toList();
        if (ours.isEmpty()) return;
        List<Map<String, Value>> layers = new ArrayList<>(inventoryLayers);
        layers.add(loader.extraVariables());
        ours.forEach(play -> layers.addAll(ownLayers(play)));
        Map<String, Origin> written = new LinkedHashMap<>();
        layers.stream()
                .flatMap(layer -> Definitions.in(layer).stream())
                .filter(definition -> !definition.name().startsWith("ansible_")
                        && !definition.origin().equals(Definitions.BUILT_IN))
                .forEach(definition -> written.putIfAbsent(definition.name(), definition.origin()));
        if (written.isEmpty()) return;
        List<String> known = BundledRole.all().stream()
                .flatMap(role -> role.variables().stream())
                .toList();
        written.keySet().removeAll(known);
        written.forEach((name, origin) -> meant(name, known)
                .filter(right -> !isUsed(name))
                .ifPresent(right -> loader.documents()
                        .warnings()
                        .warn(origin, "no bundled role reads '" + name + "'; did you mean '" + right + "'?")));
    }

    private boolean usesBundledRole(Play play) {
        Stream<String> included = play.stages().stream()
                .flatMap(stage -> Item.tasksIn(stage).stream())
                .filter(task -> task.action().module().equals("include_role"))
                .flatMap(task -> task.action().argument("name").stream())
                .map(name -> PythonText.str(name.value()));
        Path roles = loader.roleFolders().bundled();
        return play.roles().stream().anyMatch(role -> loader.roleFolders().isBundled(role.folder()))
                || included.anyMatch(name -> name.matches("\\w+") && Files.isDirectory(roles.resolve(name)));
    }

    /** What the play sets itself, in the files that can be found without a host. */
    private List<Map<String, Value>> ownLayers(Play play) {
        List<Map<String, Value>> layers = new ArrayList<>(play.variables());
        play.roles().forEach(role -> layers.add(role.entryVariables()));
        play.variableFiles().stream()
                .flatMap(List::stream)
                .flatMap(name -> play.scope().searchPath().find("vars", PythonText.str(name.value())).stream()
                        .limit(1))
                .filter(loader.documents().inputs().files()::contains)
                .forEach(file -> layers.add(loader.documents().variables(file)));
        return layers;
    }

    private static Optional<String> meant(String name, List<String> known) {
        return Spelling.nearest(name.replace('-', '_'), known, name.length() < SHORTEST_WITH_TWO_SLIPS ? 1 : 2);
    }

    /** Whether one of the user's files has the name elsewhere than before its value, so that it is a variable of their own. */
    private boolean isUsed(String name) {
        Pattern use = Pattern.compile(
                "(?m)^(?!\\s*[#;]).*?(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-]|[\"']?\\s*(:|=(?!=)))");
        return loader.documents().inputs().files().stream()
                .anyMatch(file -> use.matcher(text(file)).find());
    }

    private String text(Path file) {
        try {
            return loader.documents().vault().read(file);
        } catch (InputException notText) {
            // Such as an inventory that is a compiled program.
            return "";
        }
    }
}
