package hpcplay.host.facts;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether the host is a container, a virtual machine or neither. */
final class VirtualFacts {
    /** Words in the firmware's vendor or product name, and the hypervisor that each gives away. */
    private static final List<Map.Entry<String, String>> FIRMWARE = List.of(
            Map.entry("VMware", "VMware"),
            Map.entry("VirtualBox", "virtualbox"),
            Map.entry("OpenStack", "openstack"),
            Map.entry("Microsoft Corporation Virtual Machine", "VirtualPC"),
            Map.entry("Xen", "xen"),
            Map.entry("KVM", "kvm"),
            Map.entry("QEMU", "kvm"),
            Map.entry("Amazon EC2", "kvm"),
            Map.entry("Google Compute Engine", "kvm"));

    private VirtualFacts() {}

    static Map<String, Object> of(Survey survey) {
        Optional<String> guest = container(survey).or(() -> hypervisor(survey));
        if (guest.isPresent()) return facts(guest.get(), "guest");
        return survey.paths().contains("/sys/module/kvm")
                ? facts("kvm", "host")
                : facts(Distribution.UNKNOWN, Distribution.UNKNOWN);
    }

    private static Optional<String> container(Survey survey) {
        if (survey.paths().contains("/.dockerenv")) return Optional.of("docker");
        if (survey.paths().contains("/run/.containerenv")) return Optional.of("podman");
        return survey.firstLine("/run/systemd/container")
                .map(manager -> manager.matches("lxc|docker|podman") ? manager : "container");
    }

    private static Optional<String> hypervisor(Survey survey) {
        String firmware = survey.firstLine("/sys/class/dmi/id/sys_vendor").orElse("") + " "
                + survey.firstLine("/sys/class/dmi/id/product_name").orElse("");
        return FIRMWARE.stream()
                .filter(known -> firmware.contains(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> survey.firstLine("/sys/hypervisor/type"));
    }

    private static Map<String, Object> facts(String type, String role) {
        return Map.of("virtualization_type", type, "virtualization_role", role);
    }
}
