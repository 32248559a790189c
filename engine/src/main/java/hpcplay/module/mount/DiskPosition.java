package hpcplay.module.mount;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place on a disk as parted takes it, such as {@code 10GiB} or {@code 50%}. A negative one counts from the end. */
record DiskPosition(String amount, String unit) {
    static final List<String> UNITS =
            List.of("B", "KB", "MB", "GB", "TB", "KiB", "MiB", "GiB", "TiB", "s", "%", "cyl", "chs", "compact");

    private static final Pattern WRITTEN = Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+)) *(\\D+)");

    /** How far parted moves a rough position to align it, or to make room for GPT's second table. */
    private static final long ROUNDING = 2 << 20;

    static Optional<DiskPosition> written(Value value) {
        String text = PythonText.str(value);
        if (text.matches("\\d+,\\d+,\\d+")) return Optional.of(new DiskPosition(text, ""));
        Matcher parts = WRITTEN.matcher(text);
        return parts.matches() && UNITS.contains(parts.group(2))
                ? Optional.of(new DiskPosition(parts.group(1), parts.group(2)))
                : Optional.empty();
    }

    /** Empty for cylinders, whose size only parted knows. */
    Optional<Long> bytesOn(PartitionTable disk) {
        double scale;
        if (unit.equals("%")) scale = disk.size() / 100.0;
        else if (unit.equals("s")) scale = disk.sector();
        else if (unit.endsWith("B"))
            scale = Math.pow(unit.contains("i") ? 1024 : 1000, "BKMGT".indexOf(unit.charAt(0)));
        else return Optional.empty();
        long bytes = Math.round(Double.parseDouble(amount) * scale);
        return Optional.of(amount.startsWith("-") ? disk.size() + bytes : bytes);
    }

    boolean isAt(long offset, PartitionTable disk) {
        long tolerance = unit.matches("B|s|.iB") ? disk.sector() : ROUNDING;
        return bytesOn(disk)
                .filter(bytes -> Math.abs(bytes - offset) <= tolerance)
                .isPresent();
    }

    @Override
    public String toString() {
        return amount + unit;
    }
}
