package hpcplay.cli;

import java.util.List;
import java.util.stream.Stream;

/** The settings of {@code ansible.cfg} that hpcplay honours, with the environment variables that override them. */
enum Setting {
    INVENTORY(Kind.PATH_LIST, "defaults.inventory ANSIBLE_INVENTORY"),
    INVENTORY_IGNORE_EXTENSIONS(
            Kind.TEXT, "inventory.ignore_extensions defaults.inventory_ignore_extensions ANSIBLE_INVENTORY_IGNORE"),
    INVENTORY_IGNORE_PATTERNS(
            Kind.PATTERNS,
            "inventory.ignore_patterns defaults.inventory_ignore_patterns ANSIBLE_INVENTORY_IGNORE_REGEX"),
    ROLES_PATH(Kind.SEARCH_PATH, "defaults.roles_path ANSIBLE_ROLES_PATH"),
    COLLECTIONS_PATH(
            Kind.SEARCH_PATH,
            "defaults.collections_path defaults.collections_paths ANSIBLE_COLLECTIONS_PATH ANSIBLE_COLLECTIONS_PATHS"),

    REMOTE_USER(Kind.TEXT, "defaults.remote_user ANSIBLE_REMOTE_USER"),
    REMOTE_PORT(Kind.POSITIVE, "defaults.remote_port ANSIBLE_REMOTE_PORT"),
    PRIVATE_KEY_FILE(Kind.PATH, "defaults.private_key_file ANSIBLE_PRIVATE_KEY_FILE"),
    TRANSPORT(Kind.TEXT, "defaults.transport ANSIBLE_TRANSPORT"),
    TIMEOUT(Kind.POSITIVE, "ssh_connection.timeout defaults.timeout ANSIBLE_SSH_TIMEOUT ANSIBLE_TIMEOUT"),
    HOST_KEY_CHECKING(
            Kind.FLAG,
            "ssh_connection.host_key_checking defaults.host_key_checking"
                    + " ANSIBLE_SSH_HOST_KEY_CHECKING ANSIBLE_HOST_KEY_CHECKING"),
    SSH_ARGS(Kind.TEXT, "ssh_connection.ssh_args ANSIBLE_SSH_ARGS"),
    SSH_COMMON_ARGS(Kind.TEXT, "ssh_connection.ssh_common_args ANSIBLE_SSH_COMMON_ARGS"),
    SSH_EXTRA_ARGS(Kind.TEXT, "ssh_connection.ssh_extra_args ANSIBLE_SSH_EXTRA_ARGS"),
    ASK_PASS(Kind.FLAG, "defaults.ask_pass ANSIBLE_ASK_PASS"),
    CONNECTION_PASSWORD_FILE(Kind.PATH, "defaults.connection_password_file ANSIBLE_CONNECTION_PASSWORD_FILE"),

    BECOME(Kind.FLAG, "privilege_escalation.become ANSIBLE_BECOME"),
    BECOME_USER(Kind.TEXT, "sudo_become_plugin.user privilege_escalation.become_user ANSIBLE_BECOME_USER"),
    BECOME_METHOD(Kind.TEXT, "privilege_escalation.become_method ANSIBLE_BECOME_METHOD"),
    BECOME_FLAGS(Kind.TEXT, "sudo_become_plugin.flags privilege_escalation.become_flags ANSIBLE_BECOME_FLAGS"),
    BECOME_ASK_PASS(Kind.FLAG, "privilege_escalation.become_ask_pass ANSIBLE_BECOME_ASK_PASS"),
    BECOME_PASSWORD_FILE(Kind.PATH, "defaults.become_password_file ANSIBLE_BECOME_PASSWORD_FILE"),

    VAULT_PASSWORD_FILE(Kind.PATH, "defaults.vault_password_file ANSIBLE_VAULT_PASSWORD_FILE"),
    VAULT_IDENTITY_LIST(Kind.VAULT_IDS, "defaults.vault_identity_list ANSIBLE_VAULT_IDENTITY_LIST"),
    VAULT_IDENTITY(Kind.TEXT, "defaults.vault_identity ANSIBLE_VAULT_IDENTITY"),
    VAULT_ENCRYPT_IDENTITY(Kind.TEXT, "defaults.vault_encrypt_identity ANSIBLE_VAULT_ENCRYPT_IDENTITY"),
    VAULT_ID_MATCH(Kind.FLAG, "defaults.vault_id_match ANSIBLE_VAULT_ID_MATCH"),
    ASK_VAULT_PASS(Kind.FLAG, "defaults.ask_vault_pass ANSIBLE_ASK_VAULT_PASS"),
    EDITOR(Kind.TEXT, "defaults.editor EDITOR ANSIBLE_EDITOR"),

    FORKS(Kind.POSITIVE, "defaults.forks ANSIBLE_FORKS"),
    FORCE_HANDLERS(Kind.FLAG, "defaults.force_handlers ANSIBLE_FORCE_HANDLERS"),
    VERBOSITY(Kind.NUMBER, "defaults.verbosity ANSIBLE_VERBOSITY"),
    DIFF_ALWAYS(Kind.FLAG, "diff.always ANSIBLE_DIFF_ALWAYS"),
    RUN_TAGS(Kind.TEXT, "tags.run ANSIBLE_RUN_TAGS"),
    SKIP_TAGS(Kind.TEXT, "tags.skip ANSIBLE_SKIP_TAGS"),
    /** Ansible has no variable for it, but a record needs one. */
    ANSIBLE_MANAGED(Kind.TEXT, "defaults.ansible_managed HPCPLAY_ANSIBLE_MANAGED"),

    GATHERING(Kind.GATHERING, "defaults.gathering ANSIBLE_GATHERING"),
    STRATEGY(Kind.TEXT, "defaults.strategy ANSIBLE_STRATEGY"),
    ANY_ERRORS_FATAL(Kind.FLAG, "defaults.any_errors_fatal ANSIBLE_ANY_ERRORS_FATAL"),
    NO_LOG(Kind.FLAG, "defaults.no_log ANSIBLE_NO_LOG"),
    TASK_TIMEOUT(Kind.NUMBER, "defaults.task_timeout ANSIBLE_TASK_TIMEOUT");

    enum Kind {
        TEXT,
        FLAG,
        NUMBER,
        POSITIVE,
        GATHERING,
        /** Regular expressions, with commas between. */
        PATTERNS,
        PATH,
        /** With commas between. */
        PATH_LIST,
        /** With colons between. */
        SEARCH_PATH,
        VAULT_IDS
    }

    private final Kind kind;
    private final String names;

    Setting(Kind kind, String names) {
        this.kind = kind;
        this.names = names;
    }

    Kind kind() {
        return kind;
    }

    /** As {@code section.key}, strongest first. */
    List<String> keys() {
        return Stream.of(names.split(" ")).filter(name -> name.contains(".")).toList();
    }

    /** Strongest first. */
    List<String> variables() {
        return Stream.of(names.split(" ")).filter(name -> !name.contains(".")).toList();
    }
}
