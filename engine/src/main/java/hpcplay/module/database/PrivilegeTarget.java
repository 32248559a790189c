package hpcplay.module.database;

import static hpcplay.module.database.PostgresqlClient.identifier;
import static hpcplay.module.database.PostgresqlClient.text;

import hpcplay.host.HostFailure;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of thing on which PostgreSQL grants privileges, and where its catalogs keep those. */
enum PrivilegeTarget {
    TABLE,
    SEQUENCE,
    FUNCTION,
    PROCEDURE,
    TYPE,
    DEFAULT_PRIVS,
    DATABASE,
    SCHEMA,
    LANGUAGE,
    TABLESPACE,
    FOREIGN_DATA_WRAPPER,
    FOREIGN_SERVER,
    PARAMETER,
    GROUP;

    /** A routine's argument types are SQL, so they may hold only what a list of types does. */
    private static final Pattern SIGNATURE =
            Pattern.compile("([^(]+)(\\((?:[\\w ,.]|\\[\\d*]|\\([\\d, ]+\\)|\"[^\"\\p{Cntrl}]+\")*+\\))");

    private static final String MEMBERSHIPS =
            "SELECT '', '', quote_ident(pg_get_userbyid(roleid)), grantor, member, admin_option FROM pg_auth_members";

    // A role without a row of its own has the built-in defaults, which a first REVOKE changes too.
    private static final String DEFAULTS = """
            SELECT 'ALTER DEFAULT PRIVILEGES FOR ROLE ' || owner::regrole || place || ' ', privilege_type, word, \
            grantor, grantee, is_grantable \
            FROM (VALUES ('r', 'TABLES'), ('S', 'SEQUENCES'), ('f', 'FUNCTIONS'), ('T', 'TYPES'), ('n', 'SCHEMAS')) \
            AS kinds (kind, word), LATERAL (\
            SELECT defaclrole, ' IN SCHEMA ' || defaclnamespace::regnamespace, defaclacl FROM pg_default_acl \
            WHERE defaclnamespace != 0 AND defaclobjtype::text = kind \
            UNION ALL SELECT r.oid, '', coalesce(defaclacl, acldefault(replace(kind, 'S', 's')::"char", r.oid)) \
            FROM pg_roles r LEFT JOIN pg_default_acl \
            ON defaclrole = r.oid AND defaclnamespace = 0 AND defaclobjtype::text = kind\
            ) AS lists (owner, place, acl), aclexplode(nullif(acl, '{}'))""";

    String keyword() {
        return name().replace('_', ' ');
    }

    boolean isRoutine() {
        return this == FUNCTION || this == PROCEDURE;
    }

    /** Whether a statement can name all of this kind in a schema. */
    boolean comesInBulk() {
        return this == TABLE || this == SEQUENCE || isRoutine();
    }

    boolean liesInSchema() {
        return comesInBulk() || this == TYPE || this == DEFAULT_PRIVS;
    }

    /** Quotes an object's name. In a routine's signature, colons stand for commas. */
    String quoted(String name) {
        if (!isRoutine()) return identifier(name);
        Matcher signature = SIGNATURE.matcher(name.replace(':', ','));
        if (!signature.matches())
            throw new HostFailure("'" + name + "' is not a signature such as 'add(integer:integer)'");
        return identifier(signature.group(1)) + signature.group(2);
    }

    /**
     * A query for every grant of this kind. Its columns are the words before GRANT, the privilege, the object, the ids
     * of grantor and grantee, and whether it may be passed on.
     */
    String grants(Optional<String> schema) {
        return switch (this) {
            case TABLE -> listed("pg_class", "rel", 'r', schema) + " AND relkind != 'S'";
            case SEQUENCE -> listed("pg_class", "rel", 's', schema) + " AND relkind = 'S'";
            case FUNCTION, PROCEDURE -> listed("pg_proc", "pro", 'f', schema);
            case TYPE -> listed("pg_type", "typ", 'T', schema);
            case DATABASE -> listed("pg_database", "coalesce(datacl, acldefault('d', datdba))");
            case SCHEMA -> listed("pg_namespace", "nsp", 'n', schema);
            case LANGUAGE -> listed("pg_language", "lan", 'l', schema);
            case TABLESPACE -> listed("pg_tablespace", "spc", 't', schema);
            case FOREIGN_DATA_WRAPPER -> listed("pg_foreign_data_wrapper", "fdw", 'F', schema);
            case FOREIGN_SERVER -> listed("pg_foreign_server", "srv", 'S', schema);
            case PARAMETER -> listed("pg_parameter_acl", "paracl");
            case GROUP -> MEMBERSHIPS;
            case DEFAULT_PRIVS -> DEFAULTS;
        };
    }

    private String listed(String catalog, String prefix, char kind, Optional<String> schema) {
        return listed(catalog, "coalesce(%1$sacl, acldefault('%2$s', %1$sowner))".formatted(prefix, kind))
                + " WHERE "
                + schema.map(name -> prefix + "namespace = " + text(identifier(name)) + "::regnamespace")
                        .orElse("true");
    }

    /** aclexplode refuses an empty list that has no dimensions. */
    private String listed(String catalog, String list) {
        return ("SELECT '', privilege_type, '%s ' || (pg_identify_object(o.tableoid, o.oid, 0)).identity,"
                        + " grantor, grantee, is_grantable FROM %s o, aclexplode(nullif(%s, '{}'))")
                .formatted(isRoutine() ? "ROUTINE" : keyword(), catalog, list);
    }
}
