package hpcplay.module.hpc.storage;

import java.util.Locale;

/** How a share stands on one host. */
enum Standing {
    /** This is the storage host, and the folder is its own. */
    SERVED,
    UNMOUNTED,
    /** It is mounted from the wanted source. */
    MOUNTED,
    /** The site has mounted a shared file system there, in its own way. */
    FOREIGN,
    /** A disk is mounted there, but this is a container, so other hosts may have the same one. */
    UNPROVEN;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
