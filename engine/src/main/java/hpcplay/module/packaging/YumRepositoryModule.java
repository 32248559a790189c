package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Keeps one section of a file in /etc/yum.repos.d, with exactly the settings that the task gives. */
public final class YumRepositoryModule implements TaskModule {
    private static final String AS_IN_DNF = "As in dnf.conf or yum.conf.";
    private static final Parameter<String> NAME = RepositoryParameters.matching(
                    "name", "The repository's id.", "letters, digits and - _ . :", "[\\w.:-]+")
            .required();
    private static final Parameter<String> DESCRIPTION =
            RepositoryParameters.line("description", "Its name for people.");
    private static final Parameter<String> FILE = RepositoryParameters.matching(
            "file",
            "The file, without .repo; by default the id.",
            "a file's name, without a folder",
            "[^/\\p{Cntrl}]+");
    private static final Parameter<String> FOLDER =
            Parameter.text("reposdir", "The file's folder.").orElse(Dnf.REPOSITORIES.toString());
    private static final Parameter<String> OWNER = Parameter.text("owner", "The file's owner.");
    private static final Parameter<String> GROUP = Parameter.text("group", "The file's group.");
    private static final List<Parameter<String>> SOURCES =
            List.of(RepositoryParameters.lines("baseurl", "Where it is.", "\n"), text("metalink"), text("mirrorlist"));
    private static final List<Parameter<String>> SETTINGS = Stream.of(
                    SOURCES.stream(),
                    Stream.of(
                            RepositoryParameters.lines("gpgkey", "The URLs of its keys.", "\n"),
                            RepositoryParameters.lines("exclude", "Packages to hide.", " ")
                                    .aliases("excludepkgs"),
                            RepositoryParameters.lines("includepkgs", "The only packages to show.", " "),
                            text("password").with(Parameter.Trait.SECRET),
                            text("proxy_password").with(Parameter.Trait.SECRET),
                            text("sslcacert").aliases("ca_cert"),
                            text("sslclientcert").aliases("client_cert"),
                            text("sslclientkey").aliases("client_key"),
                            flag("sslverify").aliases("validate_certs")),
                    Stream.of(
                                    "async",
                                    "countme",
                                    "enabled",
                                    "enablegroups",
                                    "gpgcheck",
                                    "keepalive",
                                    "module_hotfixes",
                                    "protect",
                                    "repo_gpgcheck",
                                    "s3_enabled",
                                    "skip_if_unavailable",
                                    "ssl_check_cert_permissions")
                            .map(YumRepositoryModule::flag),
                    Stream.of(
                                    "bandwidth",
                                    "cost",
                                    "deltarpm_metadata_percentage",
                                    "deltarpm_percentage",
                                    "failovermethod",
                                    "gpgcakey",
                                    "http_caching",
                                    "include",
                                    "ip_resolve",
                                    "keepcache",
                                    "metadata_expire",
                                    "metadata_expire_filter",
                                    "mirrorlist_expire",
                                    "priority",
                                    "proxy",
                                    "proxy_username",
                                    "retries",
                                    "throttle",
                                    "timeout",
                                    "ui_repoid_vars",
                                    "username")
                            .map(YumRepositoryModule::text))
            .flatMap(kind -> kind)
            .toList();
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "yum_repository",
                    "Keeps a repository of dnf.",
                    NAME,
                    RepositoryParameters.PRESENT,
                    DESCRIPTION,
                    FILE,
                    FOLDER,
                    OWNER,
                    GROUP,
                    SourceFile.MODE)
            .plus(List.copyOf(SETTINGS));

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String name = arguments.get(NAME);
        boolean present = arguments.get(RepositoryParameters.PRESENT);
        HostPath folder = HostPath.written(arguments.get(FOLDER), host);
        PathState file = host.observe(
                        PathQuery.content(folder.resolve(arguments.find(FILE).orElse(name) + ".repo")))
                .followed();
        if (present && !file.parentExists() && !folder.equals(Dnf.REPOSITORIES))
            throw HostFailure.missing("there is no directory " + folder);
        RepoFile before = RepoFile.at(file);
        RepoFile after = present ? before.with(name, settings(arguments), " = ") : before.without(name);
        Attributes attributes = new WantedAttributes(
                        arguments.find(OWNER), arguments.find(GROUP), arguments.find(SourceFile.MODE), Optional.empty())
                .applyTo(file.attributesAs(FileStatus.Kind.FILE), FileStatus.Kind.FILE, file.umask(), host);
        return Step.converge(
                after.savedAs(file, attributes),
                Result.ok().with("repo", name).with("state", present ? "present" : "absent"));
    }

    private static Map<String, String> settings(Arguments arguments) {
        if (SOURCES.stream()
                .allMatch(source -> arguments.find(source).orElse("").isEmpty()))
            throw new HostFailure("yum_repository needs 'baseurl', 'metalink' or 'mirrorlist'");
        Map<String, String> settings = new TreeMap<>(Map.of("name", arguments.get(DESCRIPTION)));
        SETTINGS.forEach(setting -> arguments.find(setting).ifPresent(value -> settings.put(setting.name(), value)));
        return settings;
    }

    private static Parameter<String> text(String name) {
        return RepositoryParameters.line(name, AS_IN_DNF);
    }

    private static Parameter<String> flag(String name) {
        return Parameter.of(
                name,
                AS_IN_DNF,
                "true or false",
                value -> Values.asBoolean(value).map(RepositoryParameters::digit));
    }
}
