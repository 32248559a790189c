package hpcplay.template.builtin;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.FieldFormat;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Filters between numbers of bytes and sizes with units. */
final class SizeFilters {
    private static final String UNITS = "BKMGTPEZY";
    private static final List<String> UNIT_WORDS =
            List.of("", "kilo", "mega", "giga", "tera", "peta", "exa", "zetta", "yotta");
    private static final Pattern SIZE = Pattern.compile("(\\d*+\\.\\d++|\\d++)\\s*([A-Za-z]*)\\s*");

    private SizeFilters() {}

    static void addTo(Library filters) {
        filters.add("human_readable", "isbits unit", SizeFilters::readable);
        filters.add("human_to_bytes", "default_unit isbits", SizeFilters::toBytes);
        filters.add("filesizeformat", "binary", SizeFilters::fileSize);
    }

    private static String readable(Call call) {
        double size = call.real(call.subject());
        boolean bits = call.flag("isbits", false);
        int power = call.option("unit").map(call::text).map(SizeFilters::power).orElseGet(() -> powerFor(size, 1024));
        String unit = power == 0 ? (bits ? "bits" : "Bytes") : UNITS.charAt(power) + (bits ? "b" : "B");
        return FieldFormat.fixed(size / Math.pow(1024, power), 2) + " " + unit;
    }

    private static BigInteger toBytes(Call call) {
        Matcher size = SIZE.matcher(call.str());
        if (!size.matches()) throw new Problem("'" + call.str() + "' is not a size such as 512M or 1.5 GB");
        String unit = size.group(2).isEmpty() ? call.text("default_unit", "B") : size.group(2);
        int power = power(unit);
        boolean bits = call.flag("isbits", false);
        String symbol = UNITS.charAt(power) + (bits ? "b" : "B");
        if (unit.length() > 1
                && !unit.equals(symbol)
                && !unit.equalsIgnoreCase(UNIT_WORDS.get(power) + (bits ? "bit" : "byte"))) {
            throw new Problem("'" + unit + "' is not a unit; write " + UNITS.charAt(power) + " or " + symbol);
        }
        return new BigDecimal(Math.rint(Double.parseDouble(size.group(1)) * Math.pow(1024, power))).toBigInteger();
    }

    private static String fileSize(Call call) {
        double size =
                NumberFilters.toReal(call.opened()).orElseThrow(() -> Problem.expected("a number", call.opened()));
        boolean binary = call.flag("binary", false);
        int base = binary ? 1024 : 1000;
        int power = powerFor(size, base);
        if (power == 0) return size == 1 ? "1 Byte" : (long) size + " Bytes";
        String unit = binary ? UNITS.charAt(power) + "iB" : power == 1 ? "kB" : UNITS.charAt(power) + "B";
        return FieldFormat.fixed(size / Math.pow(base, power), 1) + " " + unit;
    }

    private static int power(String unit) {
        int power = unit.isEmpty() ? -1 : UNITS.indexOf(Character.toUpperCase(unit.charAt(0)));
        if (power < 0) throw new Problem("the unit must start with one of the letters " + UNITS);
        return power;
    }

    private static int powerFor(double size, int base) {
        int power = 0;
        while (power + 1 < UNITS.length() && size >= Math.pow(base, power + 1)) power++;
        return power;
    }
}
