package hpcplay.template;

import hpcplay.source.InputException;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.Origin;

/** Text that counts how often a matcher reads it, which is the only way to stop one that backtracks without end. */
final class MatchedText implements CharSequence {
    private static final long MAX_READS = 10_000_000;
    // Enough for a leading .* on lines of some thousand characters, which reads the rest of the line from each.
    private static final long MORE_READS_PER_CHARACTER = 4000;
    private static final int BATCH = 1024;

    private final CharSequence text;
    private long reads;

    MatchedText(CharSequence text) {
        this.text = text;
    }

    @Override
    public char charAt(int index) {
        if (++reads % BATCH == 0) account();
        return text.charAt(index);
    }

    /** With transparent bounds, each lookahead asks for this. At the end of the text, a matcher reads nothing else. */
    @Override
    public int length() {
        if (++reads % BATCH == 0) account();
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void account() {
        if (reads > MAX_READS + MORE_READS_PER_CHARACTER * text.length()) {
            throw new InputException(
                    Origin.of("the regular expression"),
                    "it backtracks too much; avoid a repetition inside another, as in (a+)+, and a leading .*");
        }
        Budget.spend(Work.CHARACTER_MATCHED, BATCH);
    }
}
