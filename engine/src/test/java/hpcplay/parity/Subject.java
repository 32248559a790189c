package hpcplay.parity;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.source.SourceFiles;
import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One folder of {@code resources/parity}, as its steps.yml describes it. docs/testing.md explains the keys. */
record Subject(
        String suite,
        List<String> packages,
        List<String> available,
        List<String> forAnsible,
        String prepare,
        String restored,
        boolean replayed,
        List<Step> steps) {

    record Step(
            String name,
            Map<String, Value> task,
            List<String> fields,
            String state,
            boolean repeated,
            boolean foreseen,
            Map<String, Value> ours) {}

    static Subject read(Path folder) {
        Path file = folder.resolve("steps.yml");
        Keys keys = new Keys(Yaml.parseData(SourceFiles.read(file), file.toString()))
                .only("suite", "packages", "available", "for_ansible", "prepare", "restored", "replayed", "steps");
        List<Step> steps = keys.items("steps").stream().map(Subject::step).toList();
        assertThat(steps).extracting(Step::name).isNotEmpty().doesNotHaveDuplicates();
        return new Subject(
                keys.text("suite", Cluster.DEBIAN_13),
                keys.texts("packages"),
                keys.texts("available"),
                keys.texts("for_ansible"),
                keys.text("prepare", ""),
                keys.text("restored", ""),
                keys.isOn("replayed"),
                steps);
    }

    private static Step step(Value written) {
        Keys keys = new Keys(written).only("name", "task", "fields", "state", "repeated", "foreseen", "ours");
        return new Step(
                keys.text("name", ""),
                keys.mapping("task"),
                keys.texts("fields"),
                keys.text("state", ""),
                keys.isOn("repeated"),
                keys.isOn("foreseen"),
                keys.mapping("ours"));
    }

    private record Keys(Map<String, Value> all) {
        Keys(Value mapping) {
            this(((Value.Dict) mapping).fields());
        }

        Keys only(String... known) {
            assertThat(all.keySet()).isSubsetOf(known);
            return this;
        }

        String text(String key, String fallback) {
            return all.containsKey(key) ? PythonText.str(all.get(key)) : fallback;
        }

        boolean isOn(String key) {
            return !text(key, "").equals("False");
        }

        List<Value> items(String key) {
            return ((Value.Seq) all.getOrDefault(key, Value.Seq.EMPTY)).items();
        }

        List<String> texts(String key) {
            return items(key).stream().map(PythonText::str).toList();
        }

        Map<String, Value> mapping(String key) {
            return ((Value.Dict) all.getOrDefault(key, Value.Dict.EMPTY)).fields();
        }
    }
}
