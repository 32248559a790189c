package hpcplay.module.file;

import hpcplay.host.file.Content;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.RenderOptions;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Renders a Jinja2 or Mustache file and puts it on the host. */
public final class TemplateModule implements TaskModule {
    private static final int LONG_TEXT = 16 << 10;
    private static final RenderOptions USUAL = RenderOptions.DEFAULT;

    private static final Parameter<String> SRC = Parameter.text(
                    "src", "The template: Mustache if its name ends in .mustache, else Jinja2.")
            .required();
    private static final Parameter<Boolean> TRIM_BLOCKS = Parameter.bool(
                    "trim_blocks", "Drop the first newline after a block tag.")
            .orElse(USUAL.trimBlocks());
    private static final Parameter<Boolean> LSTRIP_BLOCKS = Parameter.bool(
                    "lstrip_blocks", "Drop the blanks between a line's start and a block tag.")
            .orElse(USUAL.lstripBlocks());
    private static final Parameter<String> NEWLINE = Parameter.of(
                    "newline_sequence",
                    "What ends the lines.",
                    "\\n, \\r or \\r\\n",
                    value -> Optional.of(
                                    PythonText.str(value).replace("\\n", "\n").replace("\\r", "\r"))
                            .filter(ending -> ending.matches("\r?\n|\r")))
            .orElse(USUAL.newlineSequence());
    private static final Parameter<Encoding> OUTPUT_ENCODING =
            Encoding.parameter("output_encoding", "The encoding of the file that is written. The template is UTF-8.");
    private static final Parameter<String> VARIABLE_START = delimiter("variable_start", USUAL.variableStart());
    private static final Parameter<String> VARIABLE_END = delimiter("variable_end", USUAL.variableEnd());
    private static final Parameter<String> BLOCK_START = delimiter("block_start", USUAL.blockStart());
    private static final Parameter<String> BLOCK_END = delimiter("block_end", USUAL.blockEnd());
    private static final Parameter<String> COMMENT_START = delimiter("comment_start", USUAL.commentStart());
    private static final Parameter<String> COMMENT_END = delimiter("comment_end", USUAL.commentEnd());

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "template",
                    "Render a template to a file on the host.",
                    SRC,
                    TRIM_BLOCKS,
                    LSTRIP_BLOCKS,
                    NEWLINE,
                    OUTPUT_ENCODING)
            .plus(List.of(VARIABLE_START, VARIABLE_END, BLOCK_START, BLOCK_END, COMMENT_START, COMMENT_END))
            .plus(Placement.PARAMETERS)
            .plus(FileParameters.OWNERSHIP)
            .plus(FileParameters.WRITING);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Path source = context.source("templates", arguments.get(SRC));
        Placement placement = new Placement(new Draft(context.host()), arguments);
        placement.prefetch(Optional.of(LocalFiles.name(source)));
        Map<String, Value> variables = Map.of(
                "template_path", Value.of(arguments.get(SRC)),
                "template_destpath", Value.of(arguments.get(Placement.DEST)));
        Value text = context.templar().render(source, options(arguments), variables);
        Content content = contentOf(text, arguments.get(OUTPUT_ENCODING), context);
        return placement.single(LocalFiles.source(source, content));
    }

    /** A long text is likely to list all hosts, and to be the same for each. */
    private static Content contentOf(Value text, Encoding encoding, Context context) {
        Supplier<Content> encoded = () -> Placement.contentOf(text, encoding);
        if (!(text instanceof Value.Text plain) || plain.value().length() < LONG_TEXT) return encoded.get();
        // Only the first is kept, or each host's own text would be.
        Encoded first = context.once(encoding, () -> new Encoded(text, encoded.get()));
        return first.text.equals(text) ? first.content : encoded.get();
    }

    private record Encoded(Value text, Content content) {}

    private static RenderOptions options(Arguments arguments) {
        return new RenderOptions(
                arguments.get(TRIM_BLOCKS),
                arguments.get(LSTRIP_BLOCKS),
                arguments.get(NEWLINE),
                arguments.get(VARIABLE_START),
                arguments.get(VARIABLE_END),
                arguments.get(BLOCK_START),
                arguments.get(BLOCK_END),
                arguments.get(COMMENT_START),
                arguments.get(COMMENT_END));
    }

    private static Parameter<String> delimiter(String name, String usual) {
        return Parameter.text(name + "_string", "What to take in place of " + usual + ".")
                .orElse(usual);
    }
}
