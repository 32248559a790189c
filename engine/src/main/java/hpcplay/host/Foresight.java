package hpcplay.host;

/** Tells what the module calls that come after this one will ask. */
public interface Foresight {
    /** Plans up to this many calls, on a host that ends each plan at its first open question. */
    void rehearse(Host listener, int calls);

    /** Ends a rehearsed plan. */
    final class Cut extends RuntimeException {
        public Cut() {
            super(null, null, false, false);
        }
    }
}
