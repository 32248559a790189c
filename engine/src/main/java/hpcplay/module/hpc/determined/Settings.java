package hpcplay.module.hpc.determined;

import hpcplay.host.HostFailure;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The site's variables that the check reads.
 *
 * @param patience the seconds that one command may take
 * @param address where the inventory reaches the host
 */
record Settings(
        long patience,
        long jobWait,
        String path,
        String image,
        List<Source> sources,
        String proxy,
        String checkpointFolder,
        String bucket,
        boolean elasticsearch,
        boolean allowUnsupported,
        String address) {

    /** An address that packages or images come from. */
    record Source(Kind kind, String url) {}

    enum Kind {
        INTERNET,
        PACKAGES,
        REGISTRY
    }

    static Settings read(Value mapping) {
        Fields given = new Fields("the check's settings", mapping);
        String folder = text(given, "determined_checkpoint_dir");
        if (!folder.isEmpty() && !isFolder(folder)) throw given.wrong("determined_checkpoint_dir", "an absolute path");
        String path = text(given, "determined_check_path");
        if (!path.matches("(/[^:]*(:/[^:]*)*)?")) {
            throw given.wrong("determined_check_path", "absolute paths with ':' between them");
        }
        String proxy = text(given, "mirror_proxy");
        return new Settings(
                seconds(given, "determined_check_timeout"),
                seconds(given, "determined_check_job_wait"),
                path,
                text(given, "determined_check_image"),
                sources(given),
                proxy.isEmpty() ? "" : url("mirror_proxy", proxy),
                folder,
                text(given, "determined_checkpoint_bucket"),
                !text(given, "determined_elasticsearch").matches("(?i)|false|no|off|0|\\{}"),
                given.flag("determined_allow_unsupported"),
                text(given, "address"));
    }

    static boolean isFolder(String text) {
        return text.matches("/\\P{Cntrl}*");
    }

    private static String text(Fields given, String name) {
        return given.find(name).map(PythonText::str).orElse("");
    }

    private static long seconds(Fields given, String name) {
        long seconds = given.number(name);
        if (seconds < 1 || seconds > 3600) throw given.wrong(name, "from 1 to 3600 seconds");
        return seconds;
    }

    private static List<Source> sources(Fields given) {
        List<Source> sources = new ArrayList<>();
        for (String url : given.words("determined_check_urls")) {
            sources.add(new Source(Kind.INTERNET, url("determined_check_urls", url)));
        }
        Value packages = given.find("mirror_packages").orElse(Value.Seq.EMPTY);
        for (Value entry : packages instanceof Value.Seq list ? list.items() : List.of(packages)) {
            String url = entry instanceof Value.Dict
                    ? new Fields("an entry of mirror_packages", entry).text("url")
                    : PythonText.str(entry);
            // Only dnf and zypper can fill in $basearch, so the folder above it is asked for.
            if (!url.isEmpty()) {
                sources.add(
                        new Source(Kind.PACKAGES, url("mirror_packages", url).replaceFirst("[^/]*\\$.*", "")));
            }
        }
        String registry = text(given, "mirror_registry");
        if (!registry.isEmpty()) {
            String url = url("mirror_registry", registry.contains("://") ? registry : "https://" + registry);
            sources.add(new Source(Kind.REGISTRY, url.replaceFirst("(://[^/]*).*", "$1/v2/")));
        }
        return sources.stream().distinct().toList();
    }

    private static String url(String variable, String text) {
        if (text.contains("@")) throw new HostFailure(variable + " cannot hold a name and password");
        if (!text.matches("(https?://[\\w\\[]|file:/)\\p{Graph}*")) {
            throw new HostFailure("%s takes a URL such as https://host/, not '%s'".formatted(variable, text));
        }
        return text;
    }
}
