package hpcplay.module.settings;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.system.Parameters;
import hpcplay.module.system.Presence;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The entry that one {@code cron} task wants in a crontab, or out of it. */
record CronRequest(Arguments arguments) {
    private enum Occasion {
        ANNUALLY,
        DAILY,
        HOURLY,
        MONTHLY,
        REBOOT,
        WEEKLY,
        YEARLY
    }

    private static final String ONE_LINE = "[^\\r\\n\\x00]*";

    static final Parameter<String> USER = Parameters.matching(
            "user",
            "Whose crontab it is; by default that of the account which runs the task. With cron_file, who runs the job.",
            "an account's name",
            "|[^-\\s\\x00][^\\s\\x00]*");
    static final Parameter<String> JOB = Parameters.matching(
                    "job",
                    "The command, or the variable's value. cron reads % as a line break unless it is written \\%.",
                    "one line of text; put a longer job into a script",
                    "[\\r\\n]*" + ONE_LINE + "[\\r\\n]*")
            .aliases("value");
    private static final Parameter<String> NAME = Parameters.matching(
                    "name", "What the job is known by, or the variable's name.", "one line of text", ONE_LINE)
            .required();
    private static final List<Parameter<String>> TIMES = List.of(
            time("minute", "The minutes: 0 to 59."),
            time("hour", "The hours: 0 to 23."),
            time("day", "The days of the month: 1 to 31.").aliases("dom"),
            time("month", "The months: 1 to 12, or names."),
            time("weekday", "The days of the week: 0 (Sunday) to 6, or names.").aliases("dow"));
    private static final Parameter<Occasion> SPECIAL_TIME =
            Parameter.choice("special_time", Occasion.class, "When it runs, in place of the five fields.");
    private static final Parameter<Boolean> DISABLED = Parameters.flag("disabled", "Keep the job, commented out.");
    private static final Parameter<Boolean> ENV = Parameters.flag("env", "Keep a variable instead of a job.");
    static final Parameter<String> AFTER = Parameter.text("insertafter", "Put a new variable below this one.");
    static final Parameter<String> BEFORE = Parameter.text("insertbefore", "Put a new variable above this one.");

    static final List<Parameter<?>> PARAMETERS = Stream.<List<? extends Parameter<?>>>of(
                    List.of(NAME, JOB, Presence.STATE, USER),
                    TIMES,
                    List.of(SPECIAL_TIME, DISABLED, ENV, AFTER, BEFORE))
            .<Parameter<?>>flatMap(List::stream)
            .toList();

    boolean present() {
        return arguments.get(Presence.STATE) == Presence.PRESENT;
    }

    Optional<String> user() {
        return given(USER);
    }

    /** A file in /etc/cron.d names the account in each job's line. */
    Crontab.Edit edit(Crontab crontab, boolean namesUser) {
        boolean variable = arguments.get(ENV);
        String name = arguments.get(NAME);
        if (variable && !name.matches("[^\\s#=][^\\s=]*")) {
            throw new HostFailure("a variable's name cannot be empty, start with '#', or hold a space or '='");
        }
        String key = variable ? name + "=" : Crontab.MARKER + name;
        if (!present()) return new Crontab.Edit(key, List.of(), Crontab.END);
        if (namesUser && user().isEmpty()) throw new HostFailure("with 'cron_file', cron needs 'user'");
        String job = arguments.get(JOB).replaceAll("[\\r\\n]", "");
        if (variable) {
            int place = crontab.find(key).orElseGet(() -> placeOfVariable(crontab));
            return new Crontab.Edit(key, List.of(key + '"' + job + '"'), place);
        }
        if (given(AFTER).or(() -> given(BEFORE)).isPresent()) {
            throw new HostFailure("'insertafter' and 'insertbefore' place a variable, so they need 'env: true'");
        }
        String line = (arguments.get(DISABLED) ? "#" : "") + schedule() + " "
                + (namesUser ? user().orElseThrow() + " " : "") + job;
        return new Crontab.Edit(
                key, List.of(key, line), crontab.findUnmarked(line).orElse(Crontab.END));
    }

    private String schedule() {
        String fields = TIMES.stream().map(arguments::get).collect(joining(" "));
        Occasion occasion = arguments.find(SPECIAL_TIME).orElse(null);
        if (occasion == null) return fields;
        if (!fields.equals("* * * * *")) {
            throw new HostFailure("give either 'special_time' or minute, hour, day, month and weekday");
        }
        return "@" + occasion.name().toLowerCase(Locale.ROOT);
    }

    private int placeOfVariable(Crontab crontab) {
        String other = given(AFTER).or(() -> given(BEFORE)).orElse(null);
        if (other == null) return 0;
        int place = crontab.find(other + "=")
                .orElseThrow(() -> HostFailure.missing("the crontab has no variable " + other + "; set it first"));
        return given(AFTER).isPresent() ? place + 1 : place;
    }

    private Optional<String> given(Parameter<String> parameter) {
        return arguments.find(parameter).filter(text -> !text.isEmpty());
    }

    private static Parameter<String> time(String name, String help) {
        return Parameters.matching(name, help, "a field such as 5, 1-5, 0,30 or */2", " *[\\w*,/~-]+ *")
                .orElse("*");
    }
}
