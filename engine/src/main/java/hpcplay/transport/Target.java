package hpcplay.transport;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a host is reached. */
public sealed interface Target {
    /** The machine that hpcplay runs on. */
    record Local() implements Target {}

    /**
     * A host behind sshd. What is not given here comes from the user's ssh configuration.
     *
     * @param sshArguments words for ssh's command line, such as {@code -o Name=value}
     */
    record Ssh(
            String host,
            Optional<Integer> port,
            Optional<String> user,
            Optional<String> keyFile,
            Optional<String> password,
            List<String> sshArguments,
            Duration connectTimeout)
            implements Target {
        @Override
        public String toString() {
            return host;
        }
    }
}
