package hpcplay.template.jmespath;

import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a query into tokens. */
final class QueryLexer {
    static final String NAME = "a name";
    static final String QUOTED_NAME = "a quoted name";
    static final String NUMBER = "a number";
    static final String LITERAL = "a literal";
    static final String END = "the end";

    private static final Pattern TOKEN = Pattern.compile("(?s)(?<name>[A-Za-z_]\\w*)|(?<number>-?\\d+)"
            + "|(?<quote>[\"'`])(?<quoted>(?:\\\\.|(?!\\k<quote>)[^\\\\])*+)\\k<quote>"
            + "|\\[[?\\]]|\\|\\||&&|[<>=!]=|[.*@,:(){}\\[\\]|&<>!]");

    /** The kind of a punctuation mark is the mark itself. */
    record Token(String kind, Value value, int start) {}

    private final String query;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    QueryLexer(String query) {
        this.query = query;
        Matcher found = TOKEN.matcher(query);
        int at = 0;
        while (at < query.length()) {
            if (Character.isWhitespace(query.charAt(at))) {
                at++;
            } else if (found.region(at, query.length()).lookingAt()) {
                tokens.add(token(found));
                at = found.end();
            } else {
                throw error(
                        at,
                        "\"'`".indexOf(query.charAt(at)) < 0
                                ? "unexpected '" + query.charAt(at) + "'"
                                : "unclosed quote");
            }
        }
        tokens.add(new Token(END, Value.NONE, at));
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    boolean sees(String kind) {
        return peek(0).kind().equals(kind);
    }

    Token take() {
        Token token = peek(0);
        next++;
        return token;
    }

    boolean skip(String kind) {
        boolean seen = sees(kind);
        if (seen) next++;
        return seen;
    }

    void expect(String kind) {
        if (!skip(kind)) throw error(peek(0).start(), "expected " + shown(kind) + ", found " + shown(peek(0).kind()));
    }

    Problem unexpected(Token token) {
        return error(token.start(), "did not expect " + shown(token.kind()));
    }

    private Token token(Matcher found) {
        int start = found.start();
        if (found.group("name") != null) return new Token(NAME, Value.of(found.group()), start);
        if (found.group("number") != null) return new Token(NUMBER, new Int(new BigInteger(found.group())), start);
        if (found.group("quote") == null) return new Token(found.group(), Value.NONE, start);
        String text = found.group("quoted");
        try {
            return switch (found.group("quote")) {
                case "\"" -> new Token(QUOTED_NAME, Json.parse(found.group()), start);
                case "'" -> new Token(LITERAL, Value.of(text.replace("\\'", "'")), start);
                default -> new Token(LITERAL, literal(text.replace("\\`", "`")), start);
            };
        } catch (InputException e) {
            throw error(start, "what is quoted is not valid JSON");
        }
    }

    /** Playbooks often leave the quotes off text, as in {@code [?state==`up`]}. */
    private static Value literal(String text) {
        try {
            return Json.parse(text);
        } catch (InputException e) {
            return Json.parse('"' + text.stripLeading() + '"');
        }
    }

    private static String shown(String kind) {
        return kind.contains(" ") ? kind : "'" + kind + "'";
    }

    private Problem error(int at, String problem) {
        return new Problem(problem + " at character " + (at + 1) + " of the query " + query);
    }
}
