package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.source.SourceFiles;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code password} lookup and {@code password_hash}. Seeded passwords are Ansible's, bcrypt hashes Python's. */
final class PasswordTest {
    @TempDir
    Path folder;

    @Test
    void makesOnePrivateFileForManyHostsAtOnce() throws IOException {
        Set<String> passwords = IntStream.range(0, 64)
                .parallel()
                .mapToObj(host -> secret("lookup('password', 'credentials/db one')"))
                .collect(Collectors.toSet());
        Path file = folder.resolve("credentials/db one");
        assertThat(passwords).singleElement().asString().matches("[\\w.,:-]{20}");
        assertThat(Files.readString(file)).isEqualTo(passwords.iterator().next() + "\n");
        assertThat(mode(file)).isEqualTo("rw-------");
        assertThat(mode(folder.resolve("credentials"))).isEqualTo("rwx------");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            '/dev/null', seed='n1'                                            ; 78y6U0ynP,HXPwA_mT6Q
            '/dev/null seed=7 length=12 chars=digits,,,ab'                    ; a8713bb26746
            '/dev/null', seed=7, length=12, chars=['punctuation','hexdigits'] ; f64+@DF/~4^0
            '/dev/null', seed='n1', chars='ascii_uppercase,é', length=6       ; SVOPSG
            """)
    void aSeedGivesAnsiblesPassword(String arguments, String password) {
        assertThat(secret("lookup('password', " + arguments + ")")).isEqualTo(password);
    }

    @Test
    void devNullKeepsNothing() {
        assertThat(secret("lookup('password', '/dev/null')")).isNotEqualTo(secret("lookup('password', '/dev/null')"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x salt=abcd\n", "x salt=abcd\r\n\r\n", "\uFEFFx salt=abcd"})
    void readsAFileAsSavedAndLeavesItAlone(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), content);
        assertThat(secret("lookup('password', 'kept length=5')")).isEqualTo("x");
        assertThat(Value.of(secret("lookup('password', 'kept', encrypt='md5_crypt')")))
                .isEqualTo(evaluate("'x' | password_hash('md5', 'abcd')", false));
        assertThat(Files.readString(file)).isEqualTo(content);
    }

    @Test
    void addsTheSaltOnceSoThatTheHashStays() throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "mine\n");
        String hash = secret("lookup('password', 'kept encrypt=md5_crypt')");
        assertThat(Files.readString(file)).isEqualTo("mine salt=" + hash.split("\\$", -1)[2] + "\n");
        assertThat(mode(file)).isEqualTo("rw-------");
        assertThat(secret("lookup('password', 'kept encrypt=md5_crypt')")).isEqualTo(hash);
    }

    @Test
    void aDryRunWritesNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "mine\n");
        assertThat(evaluate("lookup('password', 'new/db')", true)).isEqualTo(Value.UNKNOWN);
        assertThat(evaluate("lookup('password', 'kept encrypt=md5_crypt')", true))
                .isEqualTo(Value.UNKNOWN);
        assertThat(evaluate("lookup('password', 'kept')", true)).isEqualTo(Values.secret(Value.of("mine")));
        assertThat(evaluate("lookup('password', 'new/db seed=n1')", true))
                .isEqualTo(Values.secret(Value.of("78y6U0ynP,HXPwA_mT6Q")));
        assertThat(SourceFiles.list(folder)).containsExactly(file);
        assertThat(file).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            'db lenght=5'       ; did you mean 'length'
            'db length=long'    ; length must be a whole number
            'db length=0'       ; length must be from 1
            'db', chars=[]      ; no character to choose from
            'db encrypt=des'    ; unknown password hash 'des'
            '.'                 ; is not a file
            ''                  ; name the file
            """)
    void aMistakeLeavesNoFile(String arguments, String message) {
        assertThatThrownBy(() -> secret("lookup('password', " + arguments + ")"))
                .hasMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            's3cret' | password_hash('bcrypt', 'abcdefghijklmnopqrstuu', rounds=4) ; $2b$04$abcdefghijklmnopqrstuuLZYjhNQAOdpbzt4WxWlUHjv1wsyH5DG
            ('x' * 80) | password_hash('blowfish', '1234567890123456789012', rounds=5, ident='2a') ; $2a$05$123456789012345678901ubq3bto8tTvHlio7oVVEqrWp7F90mEay
            """)
    void bcrypt(String expression, String hash) {
        assertThat(evaluate(expression, false)).isEqualTo(Value.of(hash));
    }

    @Test
    void theHashOfASecretIsSecret() {
        assertThat(secret("lookup('password', '/dev/null') | password_hash('md5')"))
                .startsWith("$1$");
    }

    private String secret(String expression) {
        Value result = evaluate(expression, false);
        assertThat(result).isInstanceOf(Secret.class);
        return PythonText.str(Values.reveal(result));
    }

    private Value evaluate(String expression, boolean dryRun) {
        return templar(Map.of("ansible_check_mode", dryRun), folder.resolve("roles/db"), folder)
                .evaluate(expression, ORIGIN);
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
