package hpcplay.host.file;

import java.util.Optional;

/**
 * A file's owner or group.
 *
 * @param name the id in digits, if the host has no name for it
 * @param id empty for an account that a dry run has only predicted
 */
public record Principal(String name, Optional<Long> id) {
    static Principal observed(String id, String name) {
        return new Principal(name.equals("UNKNOWN") ? id : name, Optional.of(Long.parseLong(id)));
    }

    boolean isCalled(String nameOrId) {
        return name.equals(nameOrId)
                || id.filter(number -> nameOrId.equals(number.toString())).isPresent();
    }

    /** Two names may share one id. */
    boolean isSame(Principal other) {
        return isCalled(other.name) || (id.isPresent() && id.equals(other.id));
    }
}
