package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the GPUs from what {@code nvidia-smi -q} prints. Its CSV queries lack the minor number and the architecture. */
final class NvidiaSmi {
    /** What a GPU's type in Slurm is made from. */
    enum Naming {
        ARCHITECTURE,
        MODEL
    }

    /**
     * @param gpus in the order of the PCI bus, by which CUDA numbers like GPUs
     * @param attached how many whole GPUs the driver serves
     * @param unusable a phrase for each of them that Slurm cannot be told of
     */
    record Found(List<Resource> gpus, int attached, List<String> unusable) {}

    private static final Pattern GPU_HEADING = Pattern.compile("(?m)^GPU (?=\\p{XDigit}+:\\p{XDigit}+:)");
    private static final Pattern MIG_DEVICE = Pattern.compile(
            "MIG Device\\s+Index +: (\\d+)\\s+GPU Instance ID +: (\\d+)\\s+Compute Instance ID +: (\\d+)");

    private final Report report;
    private final Naming naming;

    NvidiaSmi(Report report, Naming naming) {
        this.report = report;
        this.naming = naming;
    }

    static String deviceFile(long minor) {
        return "/dev/nvidia" + minor;
    }

    Found read() {
        List<String> paragraphs = GPU_HEADING
                .splitAsStream("\n" + report.text(GpuProbe.QUERY))
                .skip(1)
                .toList();
        List<Resource> gpus = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        for (String gpu : paragraphs) {
            String subject = "the GPU at " + gpu.lines().findFirst().orElse("");
            Optional<Long> minor = field(gpu, "Minor Number")
                    .filter(text -> text.matches("\\d{1,3}"))
                    .map(Long::parseLong);
            if (minor.isEmpty()) {
                unusable.add(subject + " has no device file");
            } else if (field(gpu, "MIG Mode\\s+Current").equals(Optional.of("Enabled"))) {
                List<Resource> instances = instances(gpu, minor.get());
                if (instances.isEmpty()) unusable.add(subject + " is in MIG mode but has no instance");
                gpus.addAll(instances);
            } else {
                gpus.add(Resource.gpu(type(gpu), List.of(deviceFile(minor.get()))));
            }
        }
        return new Found(gpus, paragraphs.size(), unusable);
    }

    /** Older drivers name no architecture, and a driver calls one that is newer than itself unknown. */
    private String type(String gpu) {
        return word(field(gpu, "Product Architecture")
                .filter(name -> naming == Naming.ARCHITECTURE && !name.matches("N/A|Unknown.*"))
                .or(() -> field(gpu, "Product Name"))
                .orElse("nvidia"));
    }

    /** Access to a MIG instance takes its GPU's file, and a capability file for each of its two levels. */
    private List<Resource> instances(String gpu, long minor) {
        List<Resource> instances = new ArrayList<>();
        for (MatchResult device : MIG_DEVICE.matcher(gpu).results().toList()) {
            String outer = "gpu" + minor + "/gi" + device.group(2);
            List<String> files = Stream.of(
                            Optional.of(deviceFile(minor)),
                            capability(outer),
                            capability(outer + "/ci" + device.group(3)))
                    .flatMap(Optional::stream)
                    .toList();
            if (files.size() == 3) instances.add(Resource.gpu(profile(gpu, device.group(1)), files));
        }
        return instances;
    }

    private Optional<String> capability(String instance) {
        return report.find(GpuProbe.CAPABILITIES, "^" + instance + "/access (\\d+)$")
                .map(minor -> "/dev/nvidia-caps/nvidia-cap" + minor);
    }

    /** Only {@code nvidia-smi -L} names profiles, such as 1g.10gb, in the lines below their GPU. */
    private String profile(String gpu, String index) {
        String uuid = Pattern.quote(field(gpu, "GPU UUID").orElse("?"));
        return report.find(GpuProbe.LIST, uuid + "\\)(?:\\n +MIG .*)*?\\n +MIG (\\S+) +Device +" + index + ":")
                .map(NvidiaSmi::word)
                .orElse("mig");
    }

    private static Optional<String> field(String gpu, String label) {
        Matcher line = Pattern.compile("(?m)^ +" + label + " +: (.+)$").matcher(gpu);
        return line.find() ? Optional.of(line.group(1).strip()) : Optional.empty();
    }

    private static String word(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.-]+", "_");
    }
}
