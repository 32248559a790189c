package hpcplay.template.syntax;

import hpcplay.template.syntax.Token.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The parsers' place in the tokens. */
final class Tokens {
    private static final int MAX_NESTING = 100;

    private final List<Token> tokens;
    private int index;
    private int nesting;

    Tokens(List<Token> tokens) {
        this.tokens = tokens;
    }

    Token peek() {
        return tokens.get(index);
    }

    Token next() {
        Token token = peek();
        if (token.kind() != Kind.END) index++;
        return token;
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    /** Whether this name or symbol is next. */
    boolean at(String word) {
        return ahead(0, word);
    }

    boolean ahead(int distance, String word) {
        Token token = tokens.get(Math.min(index + distance, tokens.size() - 1));
        return (token.kind() == Kind.NAME || token.kind() == Kind.SYMBOL)
                && token.text().equals(word);
    }

    boolean take(String word) {
        if (!at(word)) return false;
        index++;
        return true;
    }

    boolean take(String first, String second) {
        return ahead(1, second) && take(first) && take(second);
    }

    Optional<String> takeAny(List<String> words) {
        return words.contains(peek().text()) && !at(Kind.STRING) && !at(Kind.CLOSE)
                ? Optional.of(next().text())
                : Optional.empty();
    }

    void expect(String word) {
        if (!take(word)) throw expected("'" + word + "'");
    }

    String name() {
        if (!at(Kind.NAME)) throw expected("a name");
        return next().text();
    }

    void close() {
        if (!at(Kind.CLOSE)) throw expected("the closing delimiter");
        index++;
    }

    <T> T nested(Supplier<T> parser) {
        if (++nesting > MAX_NESTING) throw error("more than " + MAX_NESTING + " levels of nesting");
        T parsed = parser.get();
        nesting--;
        return parsed;
    }

    SyntaxError expected(String what) {
        return error("expected " + what + ", found " + peek().describe());
    }

    SyntaxError error(String problem) {
        return new SyntaxError(problem, peek().offset());
    }
}
