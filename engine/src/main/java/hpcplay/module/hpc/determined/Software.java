package hpcplay.module.hpc.determined;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The programs of which Determined needs some version. */
enum Software {
    SLURM(
            "Slurm",
            "20.02",
            "Use a release with a later Slurm (Debian 13, Ubuntu 24.04), or a repository that has one (OpenHPC,"
                    + " SchedMD's packages)."),
    PBS("PBS", "2021.1.2", "Upgrade PBS."),
    JAVA("Java", "1.8", "Install a later Java, or name its package in determined_java_package."),
    PYTHON("Python", "3.8", "Install a later Python, or name its package in determined_python_package."),
    /** On the admin node. */
    PODMAN("Podman", "4.0.0", "Install a later Podman, or name its package in determined_podman_package."),
    POSTGRESQL("PostgreSQL", "13", "Install a later PostgreSQL, and move the data with pg_upgrade."),
    LAUNCHER("HPC launcher", "3.3.8", "Install a later hpe-hpc-launcher."),
    WORKER_PODMAN("Podman", "3.3.1", "Name a later Podman in container_runtime_package."),
    SINGULARITY("Singularity", "3.7", "Name a later Singularity in container_runtime_package."),
    APPTAINER("Apptainer", "1.0", "Name a later Apptainer in container_runtime_package."),
    ENROOT("Enroot", "3.4.0", "Name a later Enroot in container_runtime_package."),
    NVIDIA_DRIVER("NVIDIA driver", "450.80", "Install a later driver.");

    /** Warnings with numbers of their own may come first, such as Java's "Picked up JAVA_TOOL_OPTIONS". */
    private static final Pattern ANNOUNCED =
            Pattern.compile("(?im)^\\s*(?:[a-z][\\w-]* )?(?:[\\w-]*version(?: =)? \"?)?(\\d\\S*)");

    private final String title;
    private final String least;
    private final String fix;

    Software(String title, String least, String fix) {
        this.title = title;
        this.least = least;
        this.fix = fix;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String title() {
        return title;
    }

    String least() {
        return least;
    }

    String needed() {
        return least + " or later" + (this == SLURM ? ", but not 22.05.5 to 22.05.8" : "");
    }

    String fix() {
        return fix;
    }

    /** Reads a bare version, a package's, or what a program prints when it is asked for its own. */
    static Optional<Version> versionIn(String text) {
        Matcher announced = ANNOUNCED.matcher(text);
        return announced.find() ? Version.find(announced.group(1)) : Optional.empty();
    }

    boolean accepts(Version version) {
        return switch (this) {
            case SLURM -> version.atLeast(least) && (!version.atLeast("22.05.5") || version.atLeast("22.05.9"));
            // Java 8 calls itself 1.8, and Java 9 plain 9.
            case JAVA -> version.number(version.number(0) == 1 ? 1 : 0) >= 8;
            // OpenPBS, and PBS Professional before 2020, give the year in two digits.
            case PBS -> version.atLeast(version.number(0) < 100 ? least.substring(2) : least);
            case PYTHON, PODMAN, POSTGRESQL, LAUNCHER, WORKER_PODMAN, SINGULARITY, APPTAINER, ENROOT, NVIDIA_DRIVER ->
                version.atLeast(least);
        };
    }
}
