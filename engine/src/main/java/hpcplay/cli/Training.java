package hpcplay.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Does what a usual run does, so that Java can list the classes for its class-data archive. It reaches no other machine,
 * and writes only in the folder that it is given.
 */
public final class Training {
    private Training() {}

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Path folder = Path.of(arguments[0]);
        for (String name : List.of("play.yml", "hosts", "ansible.cfg", "list.j2")) {
            try (InputStream resource = Training.class.getResourceAsStream("training/" + name)) {
                Files.copy(requireNonNull(resource), folder.resolve(name));
            }
        }
        String play = folder.resolve("play.yml").toString();
        String hosts = folder.resolve("hosts").toString();
        run(folder, "init", folder.resolve("site").toString());
        run(folder, folder.resolve("site/site.yml").toString(), "-i", hosts, "--syntax-check");
        run(folder, play, "-i", hosts, "--dry-run");
        run(folder, play, "-i", hosts, "--output", "terminal");
        run(folder, play, "-i", hosts);
        useSshAlgorithms();
        loadOtherClasses();
        System.exit(ExitCode.OK);
    }

    private static void run(Path folder, String... arguments) {
        Map<String, String> environment = Map.of(
                "HOME",
                folder.toString(),
                "ANSIBLE_CONFIG",
                folder.resolve("ansible.cfg").toString());
        int status = Main.run(
                List.of(arguments),
                new Surroundings(
                        InputStream.nullInputStream(),
                        System.out,
                        System.err,
                        environment,
                        null,
                        question -> Optional.empty()));
        if (status != ExitCode.OK) System.exit(status);
    }

    private static void useSshAlgorithms() throws GeneralSecurityException {
        byte[] bytes = new byte[16];
        KeyPair exchange = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        KeyAgreement agreement = KeyAgreement.getInstance("X25519");
        agreement.init(exchange.getPrivate());
        agreement.doPhase(exchange.getPublic(), true);
        KeyPair identity = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(identity.getPrivate());
        signature.update(bytes);
        byte[] signed = signature.sign();
        signature.initVerify(KeyFactory.getInstance("Ed25519")
                .generatePublic(new X509EncodedKeySpec(identity.getPublic().getEncoded())));
        signature.update(bytes);
        signature.verify(signed);
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(bytes, "AES"), new IvParameterSpec(bytes));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(bytes, "HmacSHA256"));
        mac.update(cipher.update(bytes));
    }

    private static void loadOtherClasses() throws IOException {
        try (JarFile jar = new JarFile(Bundle.code().toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.getName().matches("(hpcplay|com/jcraft/jsch)/.*\\.class")) continue;
                try {
                    Class.forName(
                            entry.getName().replace(".class", "").replace('/', '.'),
                            false,
                            Training.class.getClassLoader());
                } catch (ClassNotFoundException | NoClassDefFoundError e) {
                    // jsch has classes for libraries that we do not bring.
                }
            }
        }
    }
}
