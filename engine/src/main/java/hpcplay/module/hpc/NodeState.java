package hpcplay.module.hpc;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A node as the controller sees it.
 *
 * @param state as scontrol prints it, such as {@code IDLE+DRAIN}
 * @param author the user who gave the reason; like the reason, it may be empty
 */
public record NodeState(String name, String state, String reason, String author, List<String> partitions) {
    /** Starts the reasons that hpcplay gives. It returns no other node to service. */
    static final String OUR_MARK = "hpcplay: ";

    /** Starts the reasons that the role health_check gives. It lifts those drains itself, and no others. */
    private static final String HEALTH_MARK = "health check: ";

    public NodeState {
        // Slurm 24.11 without accounting keeps the reason of a node that was resumed.
        if (!state.matches(".*(DOWN|DRAIN|FAIL|INVALID_REG|REBOOT).*")) {
            reason = "";
            author = "";
        }
    }

    /** Reads what {@code scontrol show node} prints. */
    public static List<NodeState> parseAll(String text) {
        return Pattern.compile("(?m)^(?=NodeName=)")
                .splitAsStream(text)
                .filter(paragraph -> paragraph.startsWith("NodeName="))
                .map(NodeState::parse)
                .toList();
    }

    private static NodeState parse(String paragraph) {
        String partitions = field(paragraph, "^ +Partitions=(\\S+)");
        return new NodeState(
                field(paragraph, "^NodeName=(\\S+)"),
                field(paragraph, "^ +State=(\\S+)"),
                field(paragraph, "^ +Reason=(.*?)(?: \\[\\S+@\\S+])?$"),
                field(paragraph, "^ +Reason=.* \\[(\\S+)@\\S+]$"),
                partitions.isEmpty() ? List.of() : List.of(partitions.split(",", -1)));
    }

    boolean idle() {
        return state.equals("IDLE");
    }

    boolean runsJobs() {
        return is("ALLOCATED|MIXED|COMPLETING");
    }

    public boolean inService() {
        return !silent() && !is("DOWN|DRAIN|FAIL|INVALID_REG");
    }

    /** It has not registered yet, or no longer answers. Before 21.08 a star says so. */
    boolean silent() {
        return is("UNKNOWN|NOT_RESPONDING") || state.contains("*");
    }

    /** The controller has not heard of it since its own start, and refuses to resume it. */
    boolean unregistered() {
        return is("UNKNOWN");
    }

    boolean heldByUs() {
        return reason.startsWith(OUR_MARK);
    }

    boolean heldFor(String purpose) {
        return reason.equals(OUR_MARK + purpose);
    }

    /** What the health check drained it for. */
    Optional<String> sickness() {
        return is("DRAIN") && reason.startsWith(HEALTH_MARK)
                ? Optional.of(reason.substring(HEALTH_MARK.length()))
                : Optional.empty();
    }

    /** Somebody took it out of service on purpose. Slurm gives its own reasons as the user 'slurm'. */
    boolean heldByAdministrator() {
        return is("DOWN|DRAIN|FAIL")
                && !reason.isEmpty()
                && !heldByUs()
                && !reason.startsWith(HEALTH_MARK)
                && !author.equals("slurm");
    }

    /**
     * Draining it would overwrite no reason that somebody needs. The health check's must give way, or the check would
     * resume a node that has to stay out; it drains the node again if the fault outlasts our reason.
     */
    boolean mayBeDrained() {
        return reason.isEmpty() || reason.equals("Not responding") || heldByUs() || reason.startsWith(HEALTH_MARK);
    }

    public String described() {
        return reason.isEmpty() ? state : state + " (" + reason + ")";
    }

    private boolean is(String words) {
        return Pattern.compile("\\b(" + words + ")\\b").matcher(state).find();
    }

    private static String field(String paragraph, String regex) {
        Matcher field = Pattern.compile(regex, Pattern.MULTILINE).matcher(paragraph);
        return field.find() ? field.group(1) : "";
    }
}
