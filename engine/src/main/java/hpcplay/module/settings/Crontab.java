package hpcplay.module.settings;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The lines of a crontab. A job is a marker with its name and the line below; a variable is one line. */
record Crontab(List<String> lines) {
    /** Ansible's, so that the jobs which it has made are found. */
    static final String MARKER = "#Ansible: ";

    /** The place of an entry that goes below all others. */
    static final int END = -1;

    /**
     * Puts lines in the place of each entry with the key. If there is none, they go to the given place, and take over a
     * line there that equals their last.
     *
     * @param key a job's marker, or a variable's name and '='
     */
    record Edit(String key, List<String> lines, int place) {}

    static Crontab of(String text) {
        return new Crontab(text.lines().toList());
    }

    /** Where the first entry with the key starts. */
    Optional<Integer> find(String key) {
        return IntStream.range(0, lines.size())
                .filter(index -> starts(lines.get(index), key))
                .boxed()
                .findFirst();
    }

    /** Where this job stands with no marker above it. */
    Optional<Integer> findUnmarked(String job) {
        return IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).equals(job)
                        && (index == 0 || !lines.get(index - 1).startsWith(MARKER)))
                .boxed()
                .findFirst();
    }

    /** The lines of the first entry with the key, or none. */
    List<String> entry(String key) {
        return find(key)
                .map(start -> lines.subList(start, Math.min(lines.size(), start + length(key))))
                .orElse(List.of());
    }

    Crontab with(Edit edit) {
        List<String> edited = new ArrayList<>();
        int index = 0;
        while (index < lines.size()) {
            boolean replaced = starts(lines.get(index), edit.key());
            edited.addAll(replaced ? edit.lines() : List.of(lines.get(index)));
            index += replaced ? length(edit.key()) : 1;
        }
        if (find(edit.key()).isPresent() || edit.lines().isEmpty()) return new Crontab(edited);
        int place = edit.place() == END ? edited.size() : Math.min(edit.place(), edited.size());
        if (takesOver(edit)) edited.remove(place);
        edited.addAll(place, edit.lines());
        return new Crontab(edited);
    }

    /** The edit that takes this one back. */
    Edit inverse(Edit edit) {
        Optional<Integer> start = find(edit.key());
        if (start.isPresent()) return new Edit(edit.key(), entry(edit.key()), start.get());
        return new Edit(edit.key(), takesOver(edit) ? List.of(lines.get(edit.place())) : List.of(), END);
    }

    List<String> jobs() {
        return lines.stream()
                .filter(line -> line.startsWith(MARKER))
                .map(line -> line.substring(MARKER.length()))
                .toList();
    }

    List<String> variables() {
        return lines.stream()
                .filter(line -> line.matches("(?s)\\S+=.*"))
                .map(line -> line.substring(0, line.indexOf('=')))
                .toList();
    }

    /** cron ignores a last line that has no ending. */
    String text() {
        return lines.stream().map(line -> line + "\n").collect(joining());
    }

    private boolean takesOver(Edit edit) {
        return edit.place() != END
                && edit.place() < lines.size()
                && !edit.lines().isEmpty()
                && lines.get(edit.place()).equals(edit.lines().get(edit.lines().size() - 1));
    }

    private static boolean starts(String line, String key) {
        return key.startsWith(MARKER) ? line.equals(key) : line.startsWith(key);
    }

    private static int length(String key) {
        return key.startsWith(MARKER) ? 2 : 1;
    }
}
