package hpcplay.template.syntax;

import hpcplay.template.RenderOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Parsed source.
 *
 * @param source the text that offsets refer to
 * @param calls every filter, test and function call in it, for checks before a run
 */
public record Program(String source, List<Step> body, Map<String, List<Step>> blocks, List<Expression> calls) {
    private static final int CACHE_SIZE = 20_000;
    private static final Map<Key, Program> CACHE = new ConcurrentHashMap<>();

    private record Key(String source, RenderOptions options, Dialect dialect) {
        // Each evaluation looks one up, and its options are nearly always one and the same object.
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key
                    && source.equals(key.source)
                    && dialect == key.dialect
                    && Objects.equals(options, key.options);
        }

        @Override
        public int hashCode() {
            return source.hashCode();
        }
    }

    /** Parses the source, or finds it parsed already; throws {@link SyntaxError}. */
    public static Program of(String source, RenderOptions options, Dialect dialect) {
        if (CACHE.size() > CACHE_SIZE) CACHE.clear();
        return CACHE.computeIfAbsent(new Key(source, options, dialect), Program::parse);
    }

    /** The source as Jinja2 reads it: with one kind of line end, and without the last one. */
    public static String normalize(String source) {
        String text = source.replace("\r\n", "\n").replace('\r', '\n');
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    private static Program parse(Key key) {
        String source = normalize(key.source());
        Tokens tokens = new Tokens(new Lexer(source, key.options(), key.dialect()).tokens());
        return new StatementParser(tokens, key.dialect()).program(source);
    }
}
