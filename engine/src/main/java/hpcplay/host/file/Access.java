package hpcplay.host.file;

/** What the account that looks may do with a file. */
public record Access(boolean read, boolean write, boolean execute) {
    static final Access NONE = new Access(false, false, false);

    /** From the letters r, w and x. */
    static Access of(String flags) {
        return new Access(flags.contains("r"), flags.contains("w"), flags.contains("x"));
    }

    /** For a file that the host cannot be asked about, because a dry run has only predicted it. */
    static Access estimate(FileStatus status, Surroundings.Creator account) {
        Attributes attributes = status.attributes();
        if (account.user().isCalled("0")) {
            return new Access(
                    true,
                    true,
                    status.kind() == FileStatus.Kind.DIRECTORY || status.mode().hasAny(Mode.EXECUTE));
        }
        int shift = attributes.group().isSame(account.group()) ? 3 : 0;
        if (attributes.owner().isSame(account.user())) shift = 6;
        Mode mode = status.mode();
        return new Access(mode.hasAny(4 << shift), mode.hasAny(2 << shift), mode.hasAny(1 << shift));
    }
}
