package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;

/** An account's password, or its hash. It reaches the server by standard input, and is in no statement that we store. */
record MysqlPassword(String given, boolean isHash) {
    private static final String HASH_OF_GIVEN = "CONCAT('*', UPPER(SHA1(UNHEX(SHA1(@given)))))";

    MysqlPassword {
        if (isHash && !given.matches("\\*\\p{XDigit}{40}"))
            throw new HostFailure("with 'encrypted', 'password' must be a hash: '*' and 40 hexadecimal digits");
    }

    Value hash() {
        String hash = isHash ? given : "*" + DigestUtils.sha1Hex(DigestUtils.sha1(given));
        return Values.secret(Value.of(hash.toUpperCase(Locale.ROOT)));
    }

    /** Statements that run this CREATE USER or ALTER USER with the password. They need {@link #running}. */
    List<String> identifying(String statement) {
        return around(
                statement + " IDENTIFIED WITH " + MysqlAccount.NATIVE_PLUGIN + " AS ",
                isHash ? "UPPER(CONVERT(@given USING ascii))" : HASH_OF_GIVEN,
                "");
    }

    /** Statements that run one with the expression's value, quoted, between its two parts. */
    static List<String> around(String start, String expression, String end) {
        return List.of(
                "SET @change = CONCAT(%s, QUOTE(%s), %s)".formatted(Sql.text(start), expression, Sql.text(end)),
                "PREPARE password_change FROM @change",
                "EXECUTE password_change");
    }

    /** Runs the statements with the password in {@code @given}. In hexadecimal it needs no quoting. */
    Command running(MysqlClient client, List<String> statements) {
        Shell script = Shell.script("""
                IFS= read -r password
                {
                  printf "SET @given = X'%s';\\n" "$(printf %s "$password" | od -An -v -tx1 | tr -d ' \\n')"
                  {}
                } | {}""", SqlClient.printing(statements), client.session());
        return client.command(Command.Kind.BOUNDED, script, List.of(given));
    }
}
