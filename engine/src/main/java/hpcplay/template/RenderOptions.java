package hpcplay.template;

/** How a Jinja2 file is read: the {@code template} module's parameters, which a {@code #jinja2:} header overrides. */
public record RenderOptions(
        boolean trimBlocks,
        boolean lstripBlocks,
        String newlineSequence,
        String variableStart,
        String variableEnd,
        String blockStart,
        String blockEnd,
        String commentStart,
        String commentEnd) {
    public static final RenderOptions DEFAULT =
            new RenderOptions(true, false, "\n", "{{", "}}", "{%", "%}", "{#", "#}");
}
