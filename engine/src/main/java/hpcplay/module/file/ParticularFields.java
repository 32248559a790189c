package hpcplay.module.file;

import hpcplay.host.file.Particulars;
import hpcplay.host.file.Particulars.Answer;
import hpcplay.host.file.Particulars.Mime;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** How {@code stat} returns a file's {@link Particulars}, under Ansible's names. */
final class ParticularFields {
    private static final Mime NO_MIME = new Mime("unknown", "unknown");
    private static final Answer PREDICTED = new Answer(0, 0, 0, Optional.empty(), Optional.empty(), "");
    private static final Map<Character, String> FLAG_NAMES = Map.ofEntries(
            Map.entry('a', "append"),
            Map.entry('A', "noatime"),
            Map.entry('c', "compressed"),
            Map.entry('C', "nocow"),
            Map.entry('d', "nodump"),
            Map.entry('D', "dirsync"),
            Map.entry('e', "extents"),
            Map.entry('E', "encrypted"),
            Map.entry('h', "blocksize"),
            Map.entry('i', "immutable"),
            Map.entry('I', "indexed"),
            Map.entry('j', "journalled"),
            Map.entry('N', "inline"),
            Map.entry('s', "zero"),
            Map.entry('S', "synchronous"),
            Map.entry('t', "notail"),
            Map.entry('T', "blockroot"),
            Map.entry('u', "undelete"),
            Map.entry('X', "compressedraw"),
            Map.entry('Z', "compresseddirty"));

    private ParticularFields() {}

    static Map<String, Object> of(Particulars asked, Optional<Answer> given) {
        Answer answer = given.orElse(PREDICTED);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("blocks", answer.blocks());
        fields.put("block_size", answer.blockSize());
        fields.put("device_type", answer.deviceType());
        if (asked.withMime()) {
            fields.put("mimetype", answer.mime().orElse(NO_MIME).type());
            fields.put("charset", answer.mime().orElse(NO_MIME).charset());
        }
        if (asked.withFlags()) {
            fields.put("version", answer.version().<Value>map(Value::of).orElse(Value.NONE));
            fields.put("attr_flags", answer.flags());
            fields.put("attributes", names(answer.flags()));
        }
        if (given.isEmpty() && asked.withMime())
            fields.putAll(Map.of("mimetype", Value.UNKNOWN, "charset", Value.UNKNOWN));
        return fields;
    }

    private static List<String> names(String flags) {
        return flags.chars()
                .mapToObj(letter -> FLAG_NAMES.get((char) letter))
                .filter(Objects::nonNull)
                .toList();
    }
}
