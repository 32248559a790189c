package hpcplay.host.system;

import java.util.Optional;

/** A group of accounts. The id is empty only in a dry run, when the host has yet to choose it. */
public record Group(String name, Optional<Long> gid) {}
