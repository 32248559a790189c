package hpcplay.module.hpc.gres;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.value.NodeSet;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;

/** Reads one entry of {@code slurm_gres}: a mapping, or Slurm's own {@code name:type:count}. */
final class Entry {
    private static final List<String> KEYS = List.of("name", "type", "count", "file", "cores");
    private static final String COUNT = "(?i)[1-9]\\d{0,5}[KMGT]?|[1-9]\\d{0,14}";
    private static final String FILE = "/dev/[\\w./-]+(\\[\\d{1,3}(-\\d{1,3})?(,\\d{1,3}(-\\d{1,3})?)*])?";
    private static final int MOST_DEVICES = 1024;

    private final Fields fields;

    private Entry(Value mapping) {
        fields = new Fields("slurm_gres", mapping);
        fields.refuseOtherKeys("slurm_gres", KEYS);
    }

    /** GPUs that are given no file are numbered on from those before them. */
    static List<Resource> read(Value entry, long gpusBefore) {
        return new Entry(
                        entry instanceof Value.Dict
                                ? entry
                                : mapping(PythonText.str(entry).strip()))
                .resources(gpusBefore);
    }

    private static Value mapping(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length == 2) return Fields.of("name", parts[0], "count", parts[1]);
        if (parts.length == 3) return Fields.of("name", parts[0], "type", parts[1], "count", parts[2]);
        throw new HostFailure("slurm_gres: '" + text
                + "' is not an entry such as auto, gpu:pascal:2 or {type: pascal, file: '/dev/nvidia[0-1]'}");
    }

    private List<Resource> resources(long gpusBefore) {
        String name = text("name", "[A-Za-z]\\w*", "a word such as gpu")
                .orElse(Resource.GPU)
                .toLowerCase(Locale.ROOT);
        String type =
                text("type", "\\w[\\w.-]*", "letters, digits, '_', '.' and '-'").orElse("");
        String cores = text("cores", "\\d{1,4}(-\\d{1,4})?(,\\d{1,4}(-\\d{1,4})?)*", "cores such as 0-7,16-23")
                .orElse("");
        Optional<Long> count = text("count", COUNT, "a whole number from 1 up").map(Entry::amount);
        List<String> files = files();
        if (files.isEmpty() && name.equals(Resource.GPU)) {
            if (count.orElse(1L) > MOST_DEVICES) throw fields.wrong("count", "at most " + MOST_DEVICES);
            files = LongStream.range(gpusBefore, gpusBefore + count.orElse(1L))
                    .mapToObj(NvidiaSmi::deviceFile)
                    .toList();
        }
        if (files.isEmpty()) return List.of(new Resource(name, type, count.orElse(1L), List.of(), cores));
        if (count.isPresent() && count.get() != files.size()) {
            throw fields.wrong("count", "left out, or the number of files, which is " + files.size());
        }
        return files.stream()
                .map(file -> new Resource(name, type, 1, List.of(file), cores))
                .toList();
    }

    private List<String> files() {
        if (fields.find("file").isEmpty()) return List.of();
        List<String> written =
                fields.get("file") instanceof Value.Seq ? fields.texts("file") : NodeSet.split(fields.text("file"));
        if (written.isEmpty()
                || !written.stream()
                        .allMatch(file ->
                                file.matches(FILE) && !NodeSet.unfold(file).isEmpty())) {
            throw fields.wrong("file", "device files such as /dev/nvidia0 or /dev/nvidia[0-3]");
        }
        return written.stream().flatMap(file -> NodeSet.unfold(file).stream()).toList();
    }

    private Optional<String> text(String key, String form, String expected) {
        Optional<String> text =
                fields.find(key).map(value -> PythonText.str(value).strip());
        if (text.isPresent() && !text.get().matches(form)) throw fields.wrong(key, expected);
        return text;
    }

    /** As in Slurm, K is 1024. */
    private static long amount(String count) {
        int power = "KMGT".indexOf(Character.toUpperCase(count.charAt(count.length() - 1))) + 1;
        return Long.parseLong(count.replaceFirst("\\D$", "")) << (10 * power);
    }
}
