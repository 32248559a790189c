package hpcplay.template.runtime;

import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;

/** The {@code %} codes of {@code strftime} and {@code strptime}. */
public final class TimeFormat {
    private TimeFormat() {}

    public static String format(String codes, ZonedDateTime time) {
        return builder(codes, false).toFormatter(Locale.US).format(time);
    }

    public static LocalDateTime parse(String codes, String text) {
        TemporalAccessor fields = builder(codes, true).toFormatter(Locale.US).parse(text);
        LocalDateTime time = LocalDateTime.of(1900, 1, 1, 0, 0);
        for (ChronoField field : List.of(
                ChronoField.YEAR,
                ChronoField.MONTH_OF_YEAR,
                ChronoField.DAY_OF_MONTH,
                ChronoField.HOUR_OF_DAY,
                ChronoField.MINUTE_OF_HOUR,
                ChronoField.SECOND_OF_MINUTE,
                ChronoField.MICRO_OF_SECOND)) {
            if (fields.isSupported(field)) time = time.with(field, fields.getLong(field));
        }
        return time;
    }

    private static DateTimeFormatterBuilder builder(String codes, boolean parsing) {
        DateTimeFormatterBuilder builder =
                new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
        for (int i = 0; i < codes.length(); i++) {
            if (codes.charAt(i) != '%' || i + 1 == codes.length()) {
                builder.appendLiteral(codes.charAt(i));
                continue;
            }
            char code = codes.charAt(++i);
            if (code == 's') builder.appendValue(ChronoField.INSTANT_SECONDS);
            else if (code == 'f') builder.appendFraction(ChronoField.MICRO_OF_SECOND, parsing ? 1 : 6, 6, false);
            else if (code == 'u') builder.appendValue(ChronoField.DAY_OF_WEEK);
            else builder.appendPattern(pattern(code));
        }
        return builder;
    }

    private static String pattern(char code) {
        return switch (code) {
            case 'Y' -> "uuuu";
            case 'y' -> "uu";
            case 'm' -> "MM";
            case 'b' -> "MMM";
            case 'B' -> "MMMM";
            case 'd' -> "dd";
            case 'e' -> "ppd";
            case 'j' -> "DDD";
            case 'a' -> "EEE";
            case 'A' -> "EEEE";
            case 'H' -> "HH";
            case 'I' -> "hh";
            case 'p' -> "a";
            case 'M' -> "mm";
            case 'S' -> "ss";
            case 'F' -> "uuuu-MM-dd";
            case 'T', 'X' -> "HH:mm:ss";
            case 'z' -> "xx";
            case 'Z' -> "zzz";
            case '%' -> "%";
            default -> throw new Problem("the date format code '%" + code + "' is not supported");
        };
    }
}
