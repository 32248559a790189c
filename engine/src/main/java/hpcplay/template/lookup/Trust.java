package hpcplay.template.lookup;

import hpcplay.template.runtime.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Whose certificates one connection accepts, where that is not the JDK's authorities. */
final class Trust {
    private Trust() {}

    /** For {@code validate_certs=false}. */
    static void anyone(HttpsURLConnection connection) {
        use(connection, new Unchecked());
        connection.setHostnameVerifier((name, session) -> true);
    }

    /** The authorities in a PEM file. */
    static void only(Path file, HttpsURLConnection connection) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(FileLookups.bytes(file)))) {
                store.setCertificateEntry("authority" + store.size(), certificate);
            }
            if (store.size() == 0) throw new CertificateException();
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            use(connection, factory.getTrustManagers());
        } catch (GeneralSecurityException | IOException e) {
            throw new Problem(file + " must hold certificates in PEM form");
        }
    }

    private static void use(HttpsURLConnection connection, TrustManager... managers) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers, null);
            connection.setSSLSocketFactory(context.getSocketFactory());
        } catch (GeneralSecurityException e) {
            throw new Problem("cannot set up TLS: " + e.getMessage());
        }
    }

    private static final class Unchecked implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authentication) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authentication) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
