package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;

/**
 * One line of gres.conf: a device, or an amount of something that has no device.
 *
 * @param type empty if it has none
 * @param files the device's file; a MIG instance has its GPU's and then two of its own
 * @param cores the cores that are near it, such as {@code 0-7}; empty if all are
 */
public record Resource(String name, String type, long count, List<String> files, String cores) {
    static final String GPU = "gpu";

    static Resource gpu(String type, List<String> files) {
        return new Resource(GPU, type, 1, files, "");
    }

    static Resource from(Value value) {
        Fields fields = new Fields("a node's resource", value);
        return new Resource(
                fields.text("name"),
                fields.text("type"),
                fields.number("count"),
                fields.texts("files"),
                fields.text("cores"));
    }

    Value value() {
        return Fields.of("name", name, "type", type, "count", count, "files", files, "cores", cores);
    }

    public boolean isGpu() {
        return name.equals(GPU);
    }

    /** What a job asks for, such as {@code gpu:pascal}. */
    String kind() {
        return type.isEmpty() ? name : name + ":" + type;
    }

    String line() {
        String amount = switch (files.size()) {
            case 0 -> "Count=" + count;
            case 1 -> "File=" + files.get(0);
            default -> "MultipleFiles=" + String.join(",", files);
        };
        return "Name=" + name + (type.isEmpty() ? "" : " Type=" + type) + " " + amount
                + (cores.isEmpty() ? "" : " Cores=" + cores);
    }
}
