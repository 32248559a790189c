package hpcplay.transport;

/**
 * What a thread has cost its hosts. Logins and the starts of shells are not counted.
 *
 * @param processes all that were started on a host while a request ran, whoever started them
 */
public record Traffic(long roundTrips, long processes) {
    public static final Traffic NONE = new Traffic(0, 0);

    private static final ThreadLocal<Traffic> OF_THREAD = ThreadLocal.withInitial(() -> NONE);

    /** This thread's, so far. */
    public static Traffic soFar() {
        return OF_THREAD.get();
    }

    static void count(long roundTrips, long processes) {
        OF_THREAD.set(soFar().plus(new Traffic(roundTrips, processes)));
    }

    public Traffic plus(Traffic more) {
        return new Traffic(roundTrips + more.roundTrips, processes + more.processes);
    }

    public Traffic since(Traffic earlier) {
        return new Traffic(roundTrips - earlier.roundTrips, processes - earlier.processes);
    }
}
