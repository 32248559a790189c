package hpcplay.module.system;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.host.system.KernelArgument;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kernel arguments that one {@code grub} task wants present or absent. */
public record KernelRequest(List<KernelArgument> arguments, Presence state) {
    /** Each use of these names adds something, so a new value joins the others. Any other name's values are replaced. */
    private static final Set<String> CUMULATIVE = Set.of(
            "acpi_osi",
            "cgroup_disable",
            "cgroup_enable",
            "console",
            "ip",
            "memmap",
            "modprobe.blacklist",
            "nameserver",
            "rd.driver.blacklist",
            "rd.luks.uuid",
            "rd.lvm.lv",
            "rd.md.uuid",
            "video");

    private static final Pattern FORM =
            Pattern.compile("(\\w[\\w.-]*)(?:=(?:\"([^\"'\\\\\\p{Cntrl}]*)\"|([^\"'\\\\\\p{Cntrl} ]*)))?");

    public static KernelRequest of(List<String> written, Presence state) {
        return new KernelRequest(written.stream().map(KernelRequest::parse).toList(), state);
    }

    static boolean isCumulative(KernelArgument argument) {
        return argument.value().isPresent() && CUMULATIVE.contains(argument.name());
    }

    boolean isMetBy(List<KernelArgument> commandLine) {
        return arguments.stream().allMatch(argument -> isMet(argument, commandLine));
    }

    boolean isMet(KernelArgument argument, List<KernelArgument> commandLine) {
        if (state == Presence.ABSENT) return commandLine.stream().noneMatch(argument::covers);
        return commandLine.contains(argument)
                && (isCumulative(argument)
                        || commandLine.stream()
                                .filter(argument.bareName()::covers)
                                .allMatch(arguments::contains));
    }

    @Override
    public String toString() {
        return (state == Presence.ABSENT ? "remove " : "set ")
                + arguments.stream().map(KernelArgument::quoted).collect(joining(" "));
    }

    private static KernelArgument parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new HostFailure("'" + text
                    + "' is not one kernel argument; write name, name=value or name=\"a b\", one to a list entry");
        }
        return new KernelArgument(
                parts.group(1), Optional.ofNullable(parts.group(2)).or(() -> Optional.ofNullable(parts.group(3))));
    }
}
