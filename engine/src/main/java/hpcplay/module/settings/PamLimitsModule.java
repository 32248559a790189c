package hpcplay.module.settings;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.file.FileParameters;
import hpcplay.module.file.Lines;
import hpcplay.module.system.Parameters;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Keeps one line of pam_limits' configuration. */
public final class PamLimitsModule implements TaskModule {
    private enum Item {
        AS,
        CHROOT,
        CORE,
        CPU,
        DATA,
        FSIZE,
        LOCKS,
        MAXLOGINS,
        MAXSYSLOGINS,
        MEMLOCK,
        MSGQUEUE,
        NICE,
        NOFILE,
        NPROC,
        PRIORITY,
        RSS,
        RTPRIO,
        SIGPENDING,
        STACK;

        boolean isNiceness() {
            return this == NICE || this == PRIORITY;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final String UNLIMITED = "unlimited|infinity|-1";

    private static final Parameter<String> DOMAIN = Parameters.matching(
                    "domain",
                    "Whom it limits: a user, @group, * or a range of ids.",
                    "one word with no '#'",
                    "[^\\s#\\x00]+")
            .required();
    private static final Parameter<String> TYPE = Parameter.choice(
                    "limit_type", Map.of("soft", "soft", "hard", "hard", "-", "-"), "The kind of limit; - is both.")
            .required();
    private static final Parameter<Item> ITEM =
            Parameter.choice("limit_item", Item.class, "What is limited.").required();
    private static final Parameter<String> VALUE = Parameter.text(
                    "value", "A number or unlimited; for nice and priority, -20 to 19.")
            .required();
    private static final Parameter<Boolean> USE_MAX =
            Parameters.flag("use_max", "Keep the file's value if it is higher.");
    private static final Parameter<Boolean> USE_MIN =
            Parameters.flag("use_min", "Keep the file's value if it is lower.");
    private static final Parameter<String> DEST =
            Parameter.text("dest", "The file. It is made if it is missing.").orElse("/etc/security/limits.conf");
    private static final Parameter<String> COMMENT = Parameters.matching(
                    "comment",
                    "A comment for the line, when that is written.",
                    "one line of text",
                    "[^\\r\\n\\x00]*\\n?")
            .orElse("");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "pam_limits",
            "Keeps a resource limit for logins.",
            DOMAIN,
            TYPE,
            ITEM,
            VALUE,
            USE_MAX,
            USE_MIN,
            DEST,
            COMMENT,
            FileParameters.BACKUP);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Item item = arguments.get(ITEM);
        require(item, arguments.get(VALUE), "'value'");
        if (arguments.get(USE_MAX) && arguments.get(USE_MIN)) {
            throw new HostFailure("pam_limits takes only one of 'use_max', 'use_min'");
        }
        Plan plan = new Plan(arguments, context.host());
        HostPath path = HostPath.written(arguments.get(DEST), context.host());
        Lines lines = new Lines(plan.text(path));
        List<String> key = List.of(arguments.get(DOMAIN), arguments.get(TYPE), item.word());

        String kept = "";
        for (int index = 0; index < lines.size(); index++) {
            String[] parts = Lines.bare(lines.get(index)).split("#", 2);
            List<String> fields = List.of(parts[0].strip().split("\\s+"));
            if (fields.size() != 4 || !fields.subList(0, 3).equals(key)) continue;
            if (!willDo(fields.get(3), arguments)) {
                lines.set(index, line(key, parts.length > 1 ? parts[1] : "", arguments));
            }
            kept = lines.get(index);
        }
        if (kept.isEmpty()) {
            kept = line(key, "", arguments);
            lines.insert(lines.size(), kept);
        }
        Result result = Result.ok().with("msg", kept);
        return plan.finish(plan.write(path, lines.text(), WantedAttributes.NONE)
                .map(backup -> result.with("backup_file", backup.toString()))
                .orElse(result));
    }

    private static boolean willDo(String held, Arguments arguments) {
        String wanted = arguments.get(VALUE);
        if (held.equals(wanted)) return true;
        Item item = arguments.get(ITEM);
        if (item == Item.CHROOT || !(arguments.get(USE_MAX) || arguments.get(USE_MIN))) return false;
        require(item, held, "the value in " + arguments.get(DEST));
        int order = Double.compare(size(item, held), size(item, wanted));
        return arguments.get(USE_MAX) ? order >= 0 : order <= 0;
    }

    private static double size(Item item, String value) {
        return !item.isNiceness() && value.matches(UNLIMITED) ? Double.POSITIVE_INFINITY : Double.parseDouble(value);
    }

    private static String line(List<String> key, String oldComment, Arguments arguments) {
        String comment = arguments.get(COMMENT).isEmpty() ? oldComment : Lines.bare(arguments.get(COMMENT));
        return String.join("\t", key) + "\t" + arguments.get(VALUE) + (comment.isEmpty() ? "" : "\t#" + comment) + "\n";
    }

    private static void require(Item item, String value, String what) {
        String expected = item.isNiceness() ? "a number from -20 to 19" : "a number or unlimited";
        boolean valid = value.matches(item.isNiceness() ? "-20|[-+]?1?\\d" : "\\d+|" + UNLIMITED);
        if (valid || (item == Item.CHROOT && value.matches("/[^\\s#\\x00]*"))) return;
        throw new HostFailure(what + " must be " + (item == Item.CHROOT ? "a directory" : expected) + " for "
                + item.word() + ", not '" + value + "'");
    }
}
