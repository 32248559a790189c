package hpcplay.template.lookup;

import hpcplay.template.runtime.Problem;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URL;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code http_proxy}, {@code https_proxy} and {@code no_proxy}, which the JDK ignores. */
final class Proxies {
    private static final Pattern ADDRESS = Pattern.compile("(?:http://)?(\\[[^]]+]|[^:/@]+)(?::(\\d{1,5}))?/?");

    private Proxies() {}

    static Proxy choose(URL target, Map<String, String> environment) {
        String name = target.getProtocol() + "_proxy";
        String proxy = variable(name, environment);
        if (proxy.isEmpty() || isExempt(target, variable("no_proxy", environment))) return Proxy.NO_PROXY;
        Matcher address = ADDRESS.matcher(proxy);
        if (!address.matches())
            throw new Problem(name + " must be http://HOST:PORT, with no login; use_proxy=false ignores it");
        int port = Integer.parseInt(Objects.requireNonNullElse(address.group(2), "80"));
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(address.group(1), port));
    }

    private static boolean isExempt(URL target, String exemptions) {
        String host = "." + target.getHost().toLowerCase(Locale.ROOT);
        return Stream.of(exemptions.toLowerCase(Locale.ROOT).split(",", -1))
                .map(entry -> "." + entry.strip().replaceFirst("^\\.+", ""))
                .anyMatch(suffix -> suffix.equals(".*")
                        || host.endsWith(suffix)
                        || (host + ":" + target.getPort()).endsWith(suffix));
    }

    private static String variable(String name, Map<String, String> environment) {
        return environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }
}
