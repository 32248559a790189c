package hpcplay.module.file;

import hpcplay.template.PythonRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A text as lines, each with its own ending, so that those that are not edited stay byte for byte. */
public final class Lines {
    private final List<String> lines = new ArrayList<>();

    public Lines(String text) {
        if (!text.isEmpty()) lines.addAll(List.of(text.split("(?<=\n)")));
    }

    static String ended(String line) {
        return line.endsWith("\n") ? line : line + "\n";
    }

    public static String bare(String line) {
        int end = line.length();
        while (end > 0 && "\r\n".indexOf(line.charAt(end - 1)) >= 0) end--;
        return line.substring(0, end);
    }

    static Predicate<String> matching(PythonRegex regex) {
        return line -> regex.matcher(line).find();
    }

    public int size() {
        return lines.size();
    }

    public String get(int index) {
        return lines.get(index);
    }

    Lines first(int count) {
        return new Lines(String.join("", lines.subList(0, count)));
    }

    /** The index of the first or else the last line that is wanted. */
    public Optional<Integer> find(Predicate<String> wanted, boolean first) {
        return IntStream.range(0, size())
                .map(step -> first ? step : size() - 1 - step)
                .filter(index -> wanted.test(get(index)))
                .boxed()
                .findFirst();
    }

    public void set(int index, String line) {
        lines.set(index, ended(line));
    }

    /** The line before gets an ending if it has none. */
    public void insert(int index, String text) {
        if (index > 0) set(index - 1, get(index - 1));
        lines.add(index, text);
    }

    void remove(int first, int last) {
        lines.subList(first, last + 1).clear();
    }

    /** Returns how many were removed. */
    public int removeAll(Predicate<String> unwanted) {
        int before = size();
        lines.removeIf(unwanted);
        return before - size();
    }

    public String text() {
        return String.join("", lines);
    }
}
