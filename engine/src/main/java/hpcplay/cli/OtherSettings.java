package hpcplay.cli;

import hpcplay.source.Spelling;
import hpcplay.source.Warnings;
import hpcplay.value.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Ansible's settings that hpcplay does not honour. Those that could change what a run does get a warning. */
final class OtherSettings {
    private static final String TRUE = "y|yes|on|true|t|1";
    private static final String FALSE = "n|no|off|false|f|0";

    /** These are about Ansible's own output, speed, Python and tools. */
    private static final List<String> HARMLESS = List.of(
            "(galaxy|galaxy_server\\..*|colors|callback_.*|selinux|jinja2)\\..*",
            "(persistent|paramiko|netconf)_connection\\..*",
            "(defaults|connection|ssh_connection)\\.pipelining",
            "ssh_connection\\.(control_path(_dir)?|scp_.*|sftp_.*|transfer_method|usetty|password_mechanism)",
            "ssh_connection\\.(sshpass_prompt|verbosity)",
            "(ssh_)?connection\\.retries",
            "inventory\\.(enable_plugins|cache.*|export|.*unparsed.*)",
            "diff\\.context",
            "privilege_escalation\\.(agnostic_become_prompt|become_allow_same_user)",
            "defaults\\.(.*_warnings?|.*callback.*|.*cow.*|display_.*|force_color|nocolor|show_.*|verbose_to_stderr)",
            "defaults\\.(interpreter_python.*|(local|remote)_te?mp|system_tmpdirs|keep_remote_files|async_dir|home)",
            "defaults\\.(module_(compression|name|args|lang|set_locale)|.*poll_interval|python_module_rlimit_nofile)",
            "defaults\\.(retry_files_.*|strategy_plugins|max_diff_size|pager|debug|no_target_syslog|syslog_facility)",
            "defaults\\.(allow_world_readable_tmpfiles|common_remote_group|jinja2_native|duplicate_dict_key)",
            "defaults\\.(fact_caching_.*|gather_timeout|log_(filter|verbosity)|check_mode_markers|result_format)",
            "defaults\\.(collections_(on_ansible_version_mismatch|scan_sys_path)|use_persistent_connections)");

    /** The agreeing values are those that ask for what hpcplay does anyway. */
    private record Fixed(String key, String variable, String agreeing, String instead) {
        boolean differs(String value) {
            return !value.matches("(?is)|" + agreeing);
        }
    }

    private static final String NO_PLUGINS = "hpcplay loads no Python modules or plugins";
    private static final List<Fixed> FIXED = List.of(
            new Fixed(
                    "defaults.hash_behaviour",
                    "HASH_BEHAVIOUR",
                    "replace",
                    "a variable replaces another whole; use the filter 'combine'"),
            new Fixed(
                    "defaults.fact_caching",
                    "CACHE_PLUGIN",
                    "(ansible\\.builtin\\.)?memory",
                    "earlier runs' facts are used only for a host that cannot be reached"),
            new Fixed("defaults.log_path", "LOG_PATH", "", "no log is written; see 'hpcplay history'"),
            new Fixed("defaults.private_role_vars", "PRIVATE_ROLE_VARS", FALSE, "a play sees its roles' variables"),
            new Fixed("defaults.inject_facts_as_vars", "INJECT_FACT_VARS", TRUE, "facts are also ansible_* variables"),
            new Fixed(
                    "defaults.error_on_undefined_vars",
                    "ERROR_ON_UNDEFINED_VARS",
                    TRUE,
                    "an undefined variable is an error"),
            new Fixed(
                    "defaults.error_on_missing_handler",
                    "ERROR_ON_MISSING_HANDLER",
                    TRUE,
                    "a missing handler is an error"),
            new Fixed(
                    "defaults.invalid_task_attribute_failed",
                    "INVALID_TASK_ATTRIBUTE_FAILED",
                    TRUE,
                    "an unknown keyword is an error"),
            new Fixed(
                    "defaults.allow_broken_conditionals",
                    "ALLOW_BROKEN_CONDITIONALS",
                    FALSE,
                    "a condition must be true or false"),
            new Fixed(
                    "defaults.allow_unsafe_lookups",
                    "ALLOW_UNSAFE_LOOKUPS",
                    FALSE,
                    "what a lookup reads is never evaluated"),
            new Fixed(
                    "defaults.jinja2_extensions",
                    "JINJA2_EXTENSIONS",
                    "(\\s*jinja2\\.ext\\.(do|loopcontrols)\\s*,?)+",
                    "only 'do' and loop controls are there"),
            new Fixed(
                    "defaults.force_valid_group_names",
                    "TRANSFORM_INVALID_GROUP_CHARS",
                    "never|ignore",
                    "groups keep their names"),
            new Fixed(
                    "defaults.executable",
                    "EXECUTABLE",
                    "/bin/sh",
                    "commands run in /bin/sh; give 'shell' its 'executable'"),
            new Fixed("defaults.gather_subset", "GATHER_SUBSET", "all", "write 'gather_subset' in the play"),
            new Fixed(
                    "defaults.playbook_vars_root",
                    "PLAYBOOK_VARS_ROOT",
                    "top",
                    "group_vars are read beside each play's file"),
            new Fixed("defaults.precedence", "PRECEDENCE", "", "variables have the usual precedence"),
            new Fixed(
                    "defaults.vars_plugins_enabled",
                    "VARS_ENABLED",
                    "(ansible\\.builtin\\.)?host_group_vars",
                    NO_PLUGINS),
            new Fixed("defaults.vault_encrypt_salt", "VAULT_ENCRYPT_SALT", "", "every salt is random"),
            new Fixed("defaults.enable_task_debugger", "ENABLE_TASK_DEBUGGER", FALSE, "there is no debugger"),
            new Fixed(
                    "inventory.host_pattern_mismatch",
                    "HOST_PATTERN_MISMATCH",
                    "warning|ignore",
                    "a pattern without hosts is a warning"),
            new Fixed("privilege_escalation.become_exe", "BECOME_EXE", "(/usr/bin/)?sudo", "'sudo' is run"),
            new Fixed(
                    "ssh_connection.ssh_executable",
                    "SSH_EXECUTABLE",
                    "(/usr/bin/)?ssh",
                    "hpcplay has its own SSH client"),
            new Fixed("defaults.library", "LIBRARY", "", NO_PLUGINS),
            new Fixed("defaults.module_utils", "MODULE_UTILS", "", NO_PLUGINS),
            plugins("action"),
            plugins("become"),
            plugins("cache"),
            plugins("connection"),
            plugins("filter"),
            plugins("inventory"),
            plugins("lookup"),
            plugins("test"),
            plugins("vars"));

    private OtherSettings() {}

    /** Unknown variables get no warning: sites use the prefix for their own. */
    static void check(Map<String, ConfigFile.Entry> file, Surroundings surroundings, Warnings warnings) {
        for (Fixed fixed : FIXED) {
            String variable = "ANSIBLE_" + fixed.variable();
            surroundings
                    .variable(variable)
                    .map(text -> new ConfigFile.Entry(text, Origin.of(variable)))
                    .or(() -> Optional.ofNullable(file.get(fixed.key())))
                    .filter(entry -> fixed.differs(Configuration.unquoted(entry.text())))
                    .ifPresent(entry -> warnings.warn(
                            entry.origin(), describe(fixed.key()) + " has no effect: " + fixed.instead()));
        }
        List<String> known = Stream.concat(
                        Stream.of(Setting.values()).flatMap(setting -> setting.keys().stream()),
                        FIXED.stream().map(Fixed::key))
                .toList();
        file.forEach((key, entry) -> {
            if (known.contains(key) || HARMLESS.stream().anyMatch(key::matches)) return;
            warnings.warn(entry.origin(), describe(key) + " is unknown, and has no effect" + hint(key, known));
        });
    }

    private static String hint(String key, List<String> known) {
        return known.stream()
                .filter(other -> name(other).equals(name(key)))
                .findFirst()
                .map(other -> "; it belongs in [" + section(other) + "]")
                .orElseGet(() -> Spelling.suggestion(
                        name(key), known.stream().map(OtherSettings::name).toList()));
    }

    private static Fixed plugins(String kind) {
        return new Fixed("defaults." + kind + "_plugins", kind.toUpperCase(Locale.ROOT) + "_PLUGINS", "", NO_PLUGINS);
    }

    private static String describe(String key) {
        return "'" + name(key) + "' in [" + section(key) + "]";
    }

    private static String section(String key) {
        return key.substring(0, key.lastIndexOf('.'));
    }

    private static String name(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }
}
