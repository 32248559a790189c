package hpcplay.transport;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Passes jsch's log to slf4j. All of it is detail to us, since we report failures ourselves. */
record JschLog(String label) implements com.jcraft.jsch.Logger {
    private static final Logger LOG = LoggerFactory.getLogger("jsch");

    @Override
    public boolean isEnabled(int level) {
        return LOG.isEnabledForLevel(ours(level));
    }

    @Override
    public void log(int level, String message) {
        LOG.atLevel(ours(level)).log("{}: {}", label, message);
    }

    private static Level ours(int level) {
        return level == DEBUG ? Level.TRACE : Level.DEBUG;
    }
}
