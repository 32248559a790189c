package hpcplay.template.ip;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.None;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The address filters of {@code ansible.utils}. For what is not an address, most give false. */
public final class IpFilters {
    private static final int ANY_VERSION = 0;

    private IpFilters() {}

    public static void addTo(Library library) {
        Library filters = library.from("ansible.utils", "ansible.netcommon");
        filters.add("ipaddr", "query version", call -> ask(call.subject(), call.integer("version", ANY_VERSION), call));
        filters.add("ipv4", "query", call -> ask(call.subject(), 4, call));
        filters.add("ipv6", "query", call -> ask(call.subject(), 6, call));
        filters.add("ipwrap", "query", call -> wrap(call.subject(), call));
        filters.add("ipmath", "amount", IpFilters::add);
        filters.add("nthhost", "query", IpFilters::nthHost);
        filters.add("next_nth_usable", "offset", call -> nthUsable(call, whole(call.required("offset"), call)));
        filters.add(
                "previous_nth_usable",
                "offset",
                call -> nthUsable(call, whole(call.required("offset"), call).negate()));
        filters.add("network_in_network", "test", call -> holds(call, false));
        filters.add("network_in_usable", "test", call -> holds(call, true));
        filters.add(
                "ipsubnet",
                "query index",
                call -> subject(call)
                        .map(ip -> Subnets.answer(
                                ip.network(), query(call), call.option("index").map(index -> whole(index, call))))
                        .orElse(Value.FALSE));
        filters.add("cidr_merge", "action", IpFilters::merge);
    }

    /** Of a list, only the items that have an answer stay. */
    private static Value ask(Value value, int version, Call call) {
        Value opened = call.open(value);
        if (opened instanceof Seq list) {
            return new Seq(list.items().stream()
                    .map(item -> ask(item, version, call))
                    .filter(call::truth)
                    .toList());
        }
        if (opened instanceof Dict || call.opened() instanceof None)
            throw Problem.expected("an address or a list of them", opened);
        if (!call.truth(opened)) return Value.FALSE;
        return IpQuery.of(call.str(opened), version == 6)
                .filter(found -> version == ANY_VERSION || found.ip().version() == version)
                .map(found -> found.answer(query(call)))
                .orElse(Value.FALSE);
    }

    private static Value wrap(Value value, Call call) {
        if (call.open(value) instanceof Seq list)
            return new Seq(list.items().stream().map(item -> wrap(item, call)).toList());
        Value answer = ask(value, ANY_VERSION, call);
        if (!call.truth(answer)) return value;
        return IpQuery.of(call.str(call.opened() instanceof Seq ? value : answer), false)
                .map(found -> found.answer("wrap"))
                .orElse(Value.FALSE);
    }

    private static String add(Call call) {
        Ip ip = strict(call.subject(), call);
        return Ip.host(ip.version(), ip.address().add(whole(call.required("amount"), call)))
                .text();
    }

    private static Value nthHost(Call call) {
        String index = query(call);
        if (!index.matches("[-+]?\\d+")) return Value.FALSE;
        return subject(call)
                .flatMap(ip -> ip.nth(new BigInteger(index)).<Value>map(address -> Value.of(ip.text(address))))
                .orElse(Value.FALSE);
    }

    private static Value nthUsable(Call call, BigInteger offset) {
        return subject(call)
                .map(ip -> !ip.isSingle() && ip.isUsable(ip.address().add(offset))
                        ? Value.of(ip.text(ip.address().add(offset)))
                        : Value.NONE)
                .orElse(Value.FALSE);
    }

    private static boolean holds(Call call, boolean usableOnly) {
        Ip outer = strict(call.subject(), call);
        return IpText.parseLeniently(call.str(call.required("test")), false)
                .filter(outer::contains)
                .filter(inner -> !usableOnly || (outer.isUsable(inner.first()) && outer.isUsable(inner.last())))
                .isPresent();
    }

    private static Value merge(Call call) {
        List<Ip> networks =
                call.items().stream().map(item -> strict(item, call)).toList();
        return switch (call.text("action", "merge")) {
            case "merge" ->
                Values.from(Subnets.merge(networks).stream().map(Ip::cidr).toList());
            case "span" ->
                networks.stream()
                        .reduce(Subnets::span)
                        .<Value>map(ip -> Value.of(ip.cidr()))
                        .orElse(Value.NONE);
            default -> throw new Problem("the action must be merge or span");
        };
    }

    private static String query(Call call) {
        return call.option("query").map(call::str).orElse("");
    }

    private static Optional<Ip> subject(Call call) {
        return IpText.parseLeniently(call.str(), false);
    }

    private static Ip strict(Value value, Call call) {
        String text = call.str(value);
        return IpText.parse(text).orElseThrow(() -> new Problem("'" + text + "' is not an IP address"));
    }

    private static BigInteger whole(Value value, Call call) {
        return call.open(value) instanceof Text text && text.value().matches("[-+]?\\d{1,39}")
                ? new BigInteger(text.value())
                : Types.whole(call.open(value));
    }
}
