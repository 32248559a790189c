package hpcplay.template.lookup;

import hpcplay.template.SearchPath;
import hpcplay.template.builtin.PasswordScheme;
import hpcplay.template.builtin.PythonRandom;
import hpcplay.template.lookup.PasswordFile.Entry;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Seq;
import hpcplay.value.Values;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The {@code password} lookup: makes up a password once, and keeps it in a file. The result is secret. */
final class PasswordLookup {
    private static final String SETTINGS = "length chars encrypt ident seed";
    private static final int MAX_LENGTH = 1 << 20;
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String DIGITS = "0123456789";
    private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final String WHITESPACE = " \t\n\r\013\f";

    private final Call call;
    private final Settings settings;
    private final Optional<PasswordScheme> scheme;

    private PasswordLookup(Call call, String term) {
        this.call = call;
        // The path comes first, and may itself look like a setting.
        this.settings = Settings.afterFirstWord(call, term, SETTINGS);
        this.scheme = settings.get("encrypt").filter(name -> !name.isEmpty()).map(PasswordScheme::named);
    }

    static void addTo(Library lookups) {
        lookups.add(
                "password",
                SETTINGS,
                call -> call.items().stream()
                        .map(term -> new PasswordLookup(call, call.text(term)).result())
                        .toList());
    }

    private Value result() {
        if (settings.rest().equals("/dev/null")) return shown(complete(Optional.empty()));
        Path path = path();
        PasswordFile file = new PasswordFile(path);
        Optional<Entry> stored = file.read();
        Entry wanted = complete(stored);
        // The variable is undefined while playbooks load, when nothing may be written either.
        boolean mayWrite = call.environment().variable("ansible_check_mode").equals(Value.FALSE);
        if (!stored.equals(Optional.of(wanted))) {
            boolean saltIsNew =
                    scheme.isPresent() && stored.map(Entry::salt).orElse("").isEmpty();
            boolean isRandom =
                    saltIsNew || (stored.isEmpty() && settings.get("seed").isEmpty());
            if (!mayWrite) return isRandom ? Value.UNKNOWN : shown(wanted);
            wanted = file.update(this::complete);
        }
        call.environment().searchPath().secretReader().accept(path);
        return shown(wanted);
    }

    private Path path() {
        String name = settings.rest();
        if (name.isEmpty()) throw new Problem("name the file that keeps the password, or /dev/null");
        if (name.startsWith("~/")) return Path.of(SearchPath.home() + name.substring(1));
        if (name.startsWith("/")) return Path.of(name);
        return call.environment()
                .searchPath()
                .playbookFolder()
                .orElseThrow(() ->
                        new Problem("the playbook has no folder to keep '" + name + "' in; give an absolute path"))
                .resolve(name);
    }

    /** What is stored, with whatever this call needs beyond it. */
    private Entry complete(Optional<Entry> stored) {
        Entry entry = stored.orElseGet(() -> new Entry(generate(), "", ""));
        if (scheme.isEmpty()) return entry;
        String ident = settings.get("ident").orElse(entry.ident());
        if (!entry.ident().isEmpty() && !ident.equals(entry.ident()))
            throw new Problem("the file was made with ident=" + entry.ident() + ", not " + ident);
        if (ident.isEmpty() && scheme.get() == PasswordScheme.BCRYPT) ident = "2b";
        return new Entry(entry.password(), entry.salt().isEmpty() ? scheme.get().randomSalt(0) : entry.salt(), ident);
    }

    private Value shown(Entry entry) {
        return Values.secret(Value.of(scheme.map(used -> used.hash(entry.password(), entry.salt(), 0, entry.ident()))
                .orElse(entry.password())));
    }

    private String generate() {
        int length = settings.number("length", 20);
        if (length < 1 || length > MAX_LENGTH) throw new Problem("length must be from 1 to " + MAX_LENGTH);
        int[] characters = characterSets().stream()
                .flatMapToInt(set -> members(set).codePoints())
                .filter(character -> character != '"' && character != '\'')
                .toArray();
        if (characters.length == 0) throw new Problem("chars has no character to choose from");
        IntUnaryOperator below = settings.get("seed")
                .map(seed -> new PythonRandom(Value.of(seed)))
                .<IntUnaryOperator>map(random ->
                        limit -> random.below(BigInteger.valueOf(limit)).intValue())
                .orElseGet(() -> new SecureRandom()::nextInt);
        StringBuilder password = new StringBuilder();
        for (int i = 0; i < length; i++) password.appendCodePoint(characters[below.applyAsInt(characters.length)]);
        return password.toString();
    }

    /** In text, commas separate the sets, and two in a row stand for the comma itself. */
    private List<String> characterSets() {
        if (!settings.isWritten("chars") && call.open(call.option("chars").orElse(Value.NONE)) instanceof Seq sets)
            return sets.items().stream().map(call::str).toList();
        return settings.get("chars")
                .map(text -> Stream.concat(Stream.of(text.contains(",,") ? "," : ""), Stream.of(text.split(",", -1)))
                        .toList())
                .orElse(List.of("ascii_letters", "digits", ".,:-_"));
    }

    /** The sets of Python's {@code string} module go by name; any other text stands for its own characters. */
    private static String members(String set) {
        return switch (set) {
            case "ascii_letters" -> LOWER + UPPER;
            case "ascii_lowercase" -> LOWER;
            case "ascii_uppercase" -> UPPER;
            case "digits" -> DIGITS;
            case "hexdigits" -> DIGITS + "abcdefABCDEF";
            case "octdigits" -> "01234567";
            case "punctuation" -> PUNCTUATION;
            case "whitespace" -> WHITESPACE;
            case "printable" -> DIGITS + LOWER + UPPER + PUNCTUATION + WHITESPACE;
            default -> set;
        };
    }
}
