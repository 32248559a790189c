package hpcplay.lab.distributions;

/** A system that the lab's containers can pose as. */
enum Posed {
    RHEL_8("rhel 8.10"),
    RHEL_9("rhel 9.4"),
    /** With Slurm from OpenHPC, and its logs outside /var/log. */
    ROCKY_9("rocky 9.4", "slurm_source=openhpc slurm_log_dir=/srv/slurm.logs"),
    /** With Slurm from OpenHPC, and none of the further repositories yet. */
    ALMA_8("almalinux 8.5", "slurm_source=openhpc"),
    SLES_15("sles 15.5"),
    UBUNTU_22("ubuntu 22.04"),
    UBUNTU_24("ubuntu 24.04");

    private final String system;
    private final String options;

    Posed(String system) {
        this(system, "");
    }

    Posed(String system, String options) {
        this.system = system;
        this.options = options;
    }

    /** What a dry run of site.yml plans there with every feature on. All tests share one run. */
    DryRun plan() {
        return PosingLab.shared().plan(system, options);
    }

    boolean isUbuntu() {
        return system.startsWith("ubuntu");
    }
}
