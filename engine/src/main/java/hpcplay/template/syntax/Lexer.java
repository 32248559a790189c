package hpcplay.template.syntax;

import hpcplay.template.RenderOptions;
import hpcplay.template.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits source into tokens, and applies Jinja2's whitespace control. */
final class Lexer {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final Pattern INTEGER =
            Pattern.compile("(?i)0x[\\p{XDigit}_]+|0o[0-7_]+|0b[01_]+|[1-9][\\d_]*|0[0_]*");
    // Not after a dot: in "pair.0.1" the digits are two indexes.
    private static final Pattern REAL =
            Pattern.compile("(?i)(?<!\\.)\\d[\\d_]*(?:(?:\\.\\d[\\d_]*)?e[-+]?\\d+|\\.\\d[\\d_]*)");
    private static final Pattern STRING = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern SYMBOL = Pattern.compile("\\*\\*|//|[=!<>]=|[-+*/%~\\[\\](){}<>=.:|,]");
    private static final Pattern RAW = Pattern.compile("\\s*raw\\s*(-?)");

    private final String source;
    private final RenderOptions options;
    private final Dialect dialect;
    private final Matcher matcher;
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Lexer(String source, RenderOptions options, Dialect dialect) {
        this.source = source;
        this.options = options;
        this.dialect = dialect;
        this.matcher = NAME.matcher(source).useTransparentBounds(true);
    }

    List<Token> tokens() {
        while (position < source.length()) {
            if (dialect != Dialect.EXPRESSION) dataAndTag();
            else if (skipSpace()) codeToken(true);
        }
        tokens.add(new Token(Kind.END, "", source.length()));
        return tokens;
    }

    private void dataAndTag() {
        int start = position;
        while (start < source.length() && openerAt(start).isEmpty()) start++;
        String opener = openerAt(start);
        int inside = start + opener.length();
        boolean marked = source.startsWith("-", inside) || source.startsWith("+", inside);
        boolean print = opener.equals(options.variableStart());
        data(start, marked ? source.substring(inside, inside + 1) : "", !print && !opener.isEmpty());
        position = marked ? inside + 1 : inside;
        if (print) {
            code(new Token(Kind.PRINT_START, opener, start), options.variableEnd());
        } else if (opener.equals(options.commentStart())) {
            comment(start);
        } else if (!opener.isEmpty() && !raw(start)) {
            code(new Token(Kind.TAG_START, opener, start), options.blockEnd());
        }
    }

    private String openerAt(int offset) {
        String longest = source.startsWith(options.variableStart(), offset) ? options.variableStart() : "";
        if (isLongerOpener(options.blockStart(), longest, offset)) longest = options.blockStart();
        return isLongerOpener(options.commentStart(), longest, offset) ? options.commentStart() : longest;
    }

    private boolean isLongerOpener(String opener, String than, int offset) {
        return opener.length() > than.length() && source.startsWith(opener, offset);
    }

    private void data(int end, String marker, boolean beforeBlock) {
        String text = source.substring(position, end);
        if (marker.equals("-")) {
            text = text.stripTrailing();
        } else if (marker.isEmpty() && beforeBlock && options.lstripBlocks()) {
            int lineStart = source.lastIndexOf('\n', end - 1) + 1;
            if (lineStart >= position && source.substring(lineStart, end).isBlank()) {
                text = source.substring(position, lineStart);
            }
        }
        if (!text.isEmpty()) tokens.add(new Token(Kind.DATA, text.replace("\n", options.newlineSequence()), position));
    }

    private void comment(int start) {
        while (!close(options.commentEnd(), true)) {
            if (++position >= source.length()) throw unclosed(options.commentEnd(), start);
        }
    }

    private boolean raw(int start) {
        if (!lookingAt(RAW) || !source.startsWith(options.blockEnd(), matcher.end())) return false;
        position = matcher.end() + options.blockEnd().length();
        if (!matcher.group(1).isEmpty()) skipSpace();
        Matcher end = Pattern.compile(Pattern.quote(options.blockStart()) + "([-+]?)\\s*endraw\\s*(?=[-+]?"
                        + Pattern.quote(options.blockEnd()) + ")")
                .matcher(source);
        if (!end.find(position)) throw unclosed("endraw", start);
        data(end.start(), end.group(1), true);
        position = end.end();
        return close(options.blockEnd(), true);
    }

    private void code(Token start, String closer) {
        tokens.add(start);
        boolean block = start.kind() == Kind.TAG_START;
        int brackets = 0;
        while (skipSpace()) {
            int offset = position;
            if (brackets <= 0 && close(closer, block)) {
                tokens.add(new Token(Kind.CLOSE, closer, offset));
                return;
            }
            char first = source.charAt(position);
            if ("([{".indexOf(first) >= 0) brackets++;
            if (")]}".indexOf(first) >= 0) brackets--;
            codeToken(block || dialect == Dialect.FILE);
        }
        throw unclosed(brackets > 0 ? "bracket" : closer, start.offset());
    }

    /** Takes a closing delimiter, and the white space that it swallows. */
    private boolean close(String closer, boolean block) {
        if (source.startsWith("-", position) && source.startsWith(closer, position + 1)) {
            position += closer.length() + 1;
            skipSpace();
        } else if (block && source.startsWith("+", position) && source.startsWith(closer, position + 1)) {
            position += closer.length() + 1;
        } else if (source.startsWith(closer, position)) {
            position += closer.length();
            if (block && options.trimBlocks() && source.startsWith("\n", position)) position++;
        } else {
            return false;
        }
        return true;
    }

    private void codeToken(boolean escapes) {
        if (lookingAt(NAME)) {
            take(Kind.NAME, matcher.group());
        } else if (lookingAt(SYMBOL)) {
            take(Kind.SYMBOL, matcher.group());
        } else if (lookingAt(REAL) || lookingAt(INTEGER)) {
            take(Kind.NUMBER, matcher.group());
        } else if (lookingAt(STRING)) {
            String body = source.substring(position + 1, matcher.end() - 1).replace("\n", options.newlineSequence());
            take(Kind.STRING, escapes ? Literals.unescape(body) : body);
        } else {
            char found = source.charAt(position);
            boolean quote = found == '\'' || found == '"';
            throw new SyntaxError(quote ? "a string lacks its closing quote" : "unexpected '" + found + "'", position);
        }
    }

    private void take(Kind kind, String text) {
        tokens.add(new Token(kind, text, position));
        position = matcher.end();
    }

    private boolean lookingAt(Pattern pattern) {
        return matcher.usePattern(pattern).region(position, source.length()).lookingAt();
    }

    /** Returns whether any source is left. */
    private boolean skipSpace() {
        while (position < source.length() && Character.isWhitespace(source.charAt(position))) position++;
        return position < source.length();
    }

    private static SyntaxError unclosed(String closer, int offset) {
        return new SyntaxError("the closing " + closer + " is missing", offset);
    }
}
