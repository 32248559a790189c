package hpcplay.module.mount;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Lists a disk's partitions, or keeps one present or absent. */
public final class PartedModule implements TaskModule {
    private enum State {
        INFO,
        PRESENT,
        ABSENT
    }

    private static final Parameter<String> DEVICE =
            Parameter.text("device", "The disk or image file.").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What to do.").orElse(State.INFO);
    static final Parameter<Long> NUMBER = Parameter.of(
            "number",
            "The partition's number.",
            "a whole number from 1",
            value -> Values.asLong(value).filter(number -> number > 0));
    static final Parameter<String> LABEL = Parameter.oneOf(
                    "label",
                    "The kind of table. A disk with another kind loses all its partitions.",
                    "aix",
                    "amiga",
                    "bsd",
                    "dvh",
                    "gpt",
                    "loop",
                    "mac",
                    "msdos",
                    "pc98",
                    "sun")
            .orElse("msdos");
    static final Parameter<String> PART_TYPE = Parameter.oneOf(
                    "part_type", "A new partition's type; on GPT, its first name.", "primary", "extended", "logical")
            .orElse("primary");
    static final Parameter<DiskPosition> START =
            position("part_start", "Where a new partition starts.").orElse(new DiskPosition("0", "%"));
    static final Parameter<DiskPosition> END =
            position("part_end", "Where a new or resized partition ends.").orElse(new DiskPosition("100", "%"));
    static final Parameter<String> FS_TYPE =
            Parameter.text("fs_type", "The file system that a new partition is marked for.");
    static final Parameter<String> ALIGN = Parameter.oneOf(
                    "align", "How a new partition is aligned.", "cylinder", "minimal", "none", "optimal", "undefined")
            .orElse("optimal");
    static final Parameter<String> NAME = Parameter.text("name", "The partition's name, on GPT.");
    static final Parameter<List<String>> FLAGS = Parameter.list(
                    "flags", "All its flags; if there are none, they are left alone.")
            .orElse(List.of());
    static final Parameter<Boolean> RESIZE = Parameter.bool("resize", "Grow a partition that exists to part_end.")
            .orElse(false);
    static final Parameter<String> UNIT = Parameter.oneOf(
                    "unit", "The unit of the result.", DiskPosition.UNITS.toArray(String[]::new))
            .orElse("KiB");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "parted",
            "Lists, makes, grows and removes partitions.",
            DEVICE,
            STATE,
            NUMBER,
            LABEL,
            PART_TYPE,
            START,
            END,
            FS_TYPE,
            ALIGN,
            NAME,
            FLAGS,
            RESIZE,
            UNIT);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        State state = arguments.get(STATE);
        if (state != State.INFO && arguments.find(NUMBER).isEmpty())
            throw new HostFailure("parted needs 'number' when 'state' is present or absent");
        // parted splits its arguments again, so a space would start a command.
        List<String> words = new ArrayList<>(arguments.get(FLAGS));
        arguments.find(FS_TYPE).ifPresent(words::add);
        for (String word : words) {
            if (!word.matches("[\\w()+-]+"))
                throw new HostFailure("'" + word + "' must be one word, such as lvm for a flag or ext4 for 'fs_type'");
        }
        arguments.find(NAME).ifPresent(PartedModule::quoted);
        Partitioning work = new Partitioning(arguments, host, HostPath.written(arguments.get(DEVICE), host));
        return switch (state) {
            case INFO -> work.report("unit '" + arguments.get(UNIT) + "' print");
            case PRESENT -> work.keep();
            case ABSENT -> work.remove();
        };
    }

    private static Parameter<DiskPosition> position(String name, String help) {
        return Parameter.of(name, help, "a number with a unit, such as 10GiB, 2048s or 50%", DiskPosition::written);
    }

    /** parted knows quotes, but no way to escape one. */
    static String quoted(String name) {
        if (name.matches("[^\"\\p{Cntrl}]*")) return '"' + name + '"';
        if (name.matches("[^'\\p{Cntrl}]*")) return "'" + name + "'";
        throw new HostFailure("a partition's name cannot hold both kinds of quote, or a control character");
    }
}
