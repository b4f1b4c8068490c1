// Writes a Java trust store with the JDK's own authorities and those of a PEM bundle.
// Arguments: the bundle, and the file to write.
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;

class TrustStore {
  public static void main(String[] arguments) throws Exception {
    var own = new File(System.getProperty("java.home"), "lib/security/cacerts");
    var store = KeyStore.getInstance(own, (char[]) null);
    try (var bundle = new FileInputStream(arguments[0]); var out = new FileOutputStream(arguments[1])) {
      for (var authority : CertificateFactory.getInstance("X.509").generateCertificates(bundle)) {
        store.setCertificateEntry("system-" + store.size(), authority);
      }
      // The JDK's usual password. The store holds nothing secret.
      store.store(out, "changeit".toCharArray());
    }
  }
}
