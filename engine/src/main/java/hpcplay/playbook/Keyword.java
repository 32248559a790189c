package hpcplay.playbook;

import static hpcplay.playbook.Keyword.Place.BLOCK;
import static hpcplay.playbook.Keyword.Place.INCLUDE;
import static hpcplay.playbook.Keyword.Place.PLAY;
import static hpcplay.playbook.Keyword.Place.ROLE;
import static hpcplay.playbook.Keyword.Place.TASK;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The keywords that a play, role or block hands down to its tasks, and where each may be written. */
public enum Keyword {
    ANY_ERRORS_FATAL(PLAY, ROLE, BLOCK, TASK),
    BECOME(PLAY, ROLE, BLOCK, TASK),
    BECOME_FLAGS(PLAY, ROLE, BLOCK, TASK),
    BECOME_METHOD(PLAY, ROLE, BLOCK, TASK),
    BECOME_USER(PLAY, ROLE, BLOCK, TASK),
    CHECK_MODE(PLAY, ROLE, BLOCK, TASK),
    /** It shortens the names of roles. Every module here has a short name anyway. */
    COLLECTIONS(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    CONNECTION(PLAY, ROLE, BLOCK, TASK),
    DELEGATE_FACTS(ROLE, BLOCK, TASK),
    DELEGATE_TO(ROLE, BLOCK, TASK),
    DIFF(PLAY, ROLE, BLOCK, TASK),
    ENVIRONMENT(PLAY, ROLE, BLOCK, TASK),
    IGNORE_ERRORS(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    IGNORE_UNREACHABLE(PLAY, ROLE, BLOCK, TASK),
    MODULE_DEFAULTS(PLAY, ROLE, BLOCK, TASK),
    NO_LOG(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    NOTIFY(BLOCK, TASK),
    PORT(PLAY, ROLE, BLOCK, TASK),
    REMOTE_USER(PLAY, ROLE, BLOCK, TASK),
    RUN_ONCE(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    TAGS(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    THROTTLE(PLAY, ROLE, BLOCK, TASK),
    TIMEOUT(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    VARS(PLAY, ROLE, BLOCK, TASK, INCLUDE),
    WHEN(ROLE, BLOCK, TASK, INCLUDE);

    enum Place {
        PLAY,
        ROLE,
        BLOCK,
        TASK,
        INCLUDE
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<Place> places;

    Keyword(Place... places) {
        this.places = List.of(places);
    }

    public String written() {
        return name().toLowerCase(Locale.ROOT);
    }

    static List<String> allowedIn(Place place) {
        return Arrays.stream(values())
                .filter(keyword -> keyword.places.contains(place))
                .map(Keyword::written)
                .toList();
    }
}
