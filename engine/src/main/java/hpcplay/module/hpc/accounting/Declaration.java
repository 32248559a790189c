package hpcplay.module.hpc.accounting;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The QoS, accounts and users that the variables ask for. Reading them refuses every contradiction among them. */
record Declaration(
        String cluster,
        List<Qos> qos,
        List<Account> accounts,
        List<Person> people,
        String defaultAccount,
        String testUser) {
    /** The groups are Unix groups, whose members belong to it. */
    record Account(String name, String fairshare, List<String> groups, List<String> qos) {}

    /** An entry of {@code cluster_users}. The first account is the default. */
    record Person(String name, boolean present, List<String> groups, List<String> accounts, List<String> qos) {}

    static final String ONE_SHARE = "1";

    static final Parameter<Value> VARIABLES = Parameter.any(
                    "variables",
                    "cluster_name, slurm_qos, slurm_accounts, cluster_users, slurm_default_account and slurm_test_user.")
            .required();

    private static final List<String> ACCOUNT_KEYS = List.of("name", "fairshare", "group", "qos");

    static Declaration read(Arguments arguments) {
        Fields variables = variables(arguments);
        List<Qos> qos = entries(variables, "slurm_qos").map(Qos::declared).toList();
        List<String> qosNames =
                declaredNames("slurm_qos", qos.stream().map(Qos::name).toList(), Qos.NORMAL);
        String defaultAccount = Entries.name(variables, "slurm_default_account");
        List<Account> accounts = entries(variables, "slurm_accounts")
                .map(entry -> account(entry, qosNames))
                .toList();
        List<String> accountNames = declaredNames(
                "slurm_accounts", accounts.stream().map(Account::name).toList(), defaultAccount);
        if (accountNames.contains(Association.ROOT))
            throw new HostFailure("the account 'root' is Slurm's own and holds all others; choose another name");
        List<Person> people = entries(variables, "cluster_users")
                .map(entry -> person(entry, accountNames, qosNames))
                .toList();
        Entries.refuseRepeats("cluster_users", people.stream().map(Person::name).toList());
        return new Declaration(
                variables.text("cluster_name"),
                qos,
                accounts,
                people,
                defaultAccount,
                variables.text("slurm_test_user"));
    }

    /** Names the first thing in the variables that only accounting can give. */
    static Optional<String> firstUse(Arguments arguments) {
        Fields variables = variables(arguments);
        Stream<String> lists = Stream.of("slurm_qos", "slurm_accounts")
                .filter(name -> entries(variables, name).findAny().isPresent());
        Stream<String> keys = entries(variables, "cluster_users")
                .map(entry -> new Fields("an entry of cluster_users", entry))
                .filter(user -> !isClosed(user))
                .flatMap(user -> Stream.of("account", "qos")
                        .filter(key -> !user.words(key).isEmpty())
                        .map(key -> "the '%s' of the user %s".formatted(key, user.text("name"))));
        return Stream.concat(lists, keys).findFirst();
    }

    /** The Unix groups that accounts take members from. */
    List<String> groups() {
        return accounts.stream()
                .flatMap(account -> account.groups().stream())
                .distinct()
                .toList();
    }

    /** Whether the account is declared, or is the one for users without any. */
    boolean manages(String account) {
        return account.equals(defaultAccount)
                || accounts.stream().anyMatch(known -> known.name().equals(account));
    }

    private static Fields variables(Arguments arguments) {
        return new Fields("the settings", arguments.get(VARIABLES));
    }

    private static boolean isClosed(Fields user) {
        return user.find("state").isPresent() && user.text("state").matches("(?i)absent|forgotten");
    }

    private static Stream<Value> entries(Fields variables, String name) {
        return variables.find(name).isPresent() ? variables.items(name).stream() : Stream.empty();
    }

    private static List<String> declaredNames(String variable, List<String> names, String implied) {
        Entries.refuseRepeats(variable, names);
        return Stream.concat(names.stream(), Stream.of(implied)).toList();
    }

    private static Account account(Value entry, List<String> qosNames) {
        Fields unnamed = new Fields("an entry of slurm_accounts", entry);
        unnamed.refuseOtherKeys("slurm_accounts", ACCOUNT_KEYS);
        String name = Entries.name(unnamed);
        Fields fields = new Fields("account '" + name + "'", entry);
        List<String> groups = fields.words("group");
        if (!groups.stream().allMatch(group -> group.matches("[^\\s:\\p{Cntrl}]([^:\\p{Cntrl}]*\\S)?")))
            throw fields.wrong("group", "the name of a Unix group, or a list of such");
        String fairshare =
                Entries.count(fields, "fairshare", 0).map(String::valueOf).orElse(ONE_SHARE);
        return new Account(name, fairshare, groups, Entries.restriction(fields, qosNames));
    }

    private static Person person(Value entry, List<String> accountNames, List<String> qosNames) {
        String name = new Fields("an entry of cluster_users", entry).text("name");
        Fields fields = new Fields("user '" + name + "'", entry);
        if (isClosed(fields)) return new Person(name, false, List.of(), List.of(), List.of());
        if (!Entries.isUserName(name)) throw fields.wrong("name", "letters, digits, '_', '.', '@' and '-' for Slurm");
        List<String> groups = new ArrayList<>(fields.words("groups"));
        groups.add(fields.find("group").map(PythonText::str).orElse(name));
        return new Person(
                name,
                true,
                groups,
                Entries.references(fields, "account", "slurm_accounts", accountNames),
                Entries.restriction(fields, qosNames));
    }
}
