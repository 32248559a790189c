package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of the role that the lab's hosts cannot show, since they have no Debian kernel and no Debian sources. */
class NvidiaRoleTest {
    private static Value read(String file) {
        return Yaml.load(Path.of("../roles/nvidia", file), (origin, problem) -> {})
                .value();
    }

    private static Value evaluated(Value template, String kernel, String... item) {
        Map<String, Value> known = new HashMap<>(((Value.Dict) read("vars/main.yml")).fields());
        known.putAll(((Value.Dict) read("../packages/vars/main.yml")).fields());
        known.put(
                "ansible_facts", Fields.of("os_family", "Debian", "distribution_release", "trixie", "kernel", kernel));
        known.put("item", Values.from(List.of(item)));
        return Site.templar(known).resolve(template);
    }

    @ParameterizedTest
    @CsvSource({
        "6.1.0-50-amd64,              linux-headers-amd64",
        "6.1.0-50-rt-arm64,           linux-headers-rt-arm64",
        "6.12.117+deb13-cloud-amd64,  linux-headers-cloud-amd64",
        "6.12.74+deb13+1-amd64,       linux-headers-amd64"
    })
    void theHeadersFollowTheKernelsFlavour(String kernel, String following) {
        Value platform = evaluated(new Fields("", read("vars/main.yml")).get("nvidia_platform"), kernel);
        assertThat(new Fields("", platform).texts("headers")).containsExactly("linux-headers-" + kernel, following);
    }

    @ParameterizedTest
    @CsvSource({
        "sources.list,                   deb URL trixie main non-free-firmware,   deb URL trixie main non-free non-free-firmware",
        "sources.list,                   deb URL trixie-security main # non-free, deb URL trixie-security main non-free # non-free",
        "sources.list,                   deb URL trixie non-free main,            deb URL trixie non-free main",
        "sources.list,                   deb URL stable main,                     deb URL stable main",
        "sources.list,                   #deb URL trixie main,                    #deb URL trixie main",
        "sources.list.d/debian.sources,  Components: main,                        Components: main non-free",
        "sources.list.d/debian.sources,  Components: main non-free,               Components: main non-free"
    })
    void aComponentIsAddedOnceAndOnlyToDebiansLines(String file, String before, String after) {
        Value task = ((Value.Seq) read("tasks/components.yml")).items().get(1);
        Value regexp = new Fields("", new Fields("", task).get("replace")).get("regexp");
        String pattern = PythonText.str(evaluated(regexp, "", "/etc/apt/" + file, "non-free"));
        assertThat(before.replaceAll(pattern, "$1 non-free")).isEqualTo(after);
    }
}
