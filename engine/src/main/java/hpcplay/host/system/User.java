package hpcplay.host.system;

import java.util.Optional;

/** An account. An id is empty only in a dry run, when the host has yet to choose it. */
public record User(String name, Optional<Long> uid, Optional<Long> gid, String comment, String home, String shell) {}
