import java.security.KeyStore;
import java.security.cert.CertificateFactory;

/** Turns a PEM bundle into a Java trust store: {@code java TrustStore.java BUNDLE STORE}. */
void main(String[] args) throws Exception {
    var store = KeyStore.getInstance("JKS");
    store.load(null, null);
    try (var bundle = Files.newInputStream(Path.of(args[0]))) {
        for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(bundle)) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
    }
    var target = Path.of(args[1]);
    var partial = Files.createTempFile(target.getParent(), "trust", ".part");
    try (var out = Files.newOutputStream(partial)) {
        store.store(out, new char[0]);
    }
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
}
