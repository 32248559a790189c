package hpcplay.module.hpc.accounting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The declared associations of one user.
 *
 * @param named whether the first account is named as the user's default
 * @param qos the user's restriction, if any
 */
record Membership(String user, List<String> accounts, boolean named, List<String> qos) {
    /** Those of the declared users, the groups' members and the test user. */
    static List<Membership> all(Declaration declared, Map<String, List<String>> members, Ledger ledger) {
        Map<String, Set<String>> accounts = new LinkedHashMap<>();
        Map<String, Declaration.Person> people = new HashMap<>();
        for (Declaration.Person person : declared.people()) {
            if (!person.present()) continue;
            people.put(person.name(), person);
            accounts.put(person.name(), new LinkedHashSet<>(person.accounts()));
        }
        for (Declaration.Account account : declared.accounts()) {
            account.groups().stream()
                    .flatMap(group -> members.getOrDefault(group, List.of()).stream())
                    .forEach(user -> accounts.computeIfAbsent(user, key -> new LinkedHashSet<>())
                            .add(account.name()));
        }
        accounts.putIfAbsent(declared.testUser(), new LinkedHashSet<>());

        List<Membership> all = new ArrayList<>();
        accounts.forEach((user, own) -> {
            Optional<Declaration.Person> person = Optional.ofNullable(people.get(user));
            List<String> qos = person.map(Declaration.Person::qos).orElse(List.of());
            // Somebody whom an administrator has given an account by hand needs no other.
            boolean placedByHand = ledger.defaultAccounts().containsKey(user)
                    && ledger.find(Association.Key.ofUser(user, declared.defaultAccount()))
                            .isEmpty();
            if (own.isEmpty() && placedByHand && qos.isEmpty()) return;
            if (own.isEmpty()) own.add(declared.defaultAccount());
            boolean named = person.filter(entry -> !entry.accounts().isEmpty()).isPresent();
            all.add(new Membership(user, List.copyOf(own), named, qos));
        });
        return all;
    }

    /** Without a named account, the present default stays unless it is a declared account that the user has left. */
    String defaultAccount(String present, Declaration declared) {
        boolean stays = !named && (accounts.contains(present) || !declared.manages(present));
        return stays ? present : accounts.get(0);
    }
}
