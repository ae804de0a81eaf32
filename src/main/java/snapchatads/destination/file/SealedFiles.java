package snapchatads.destination.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.CipherInputStream;
import javax.crypto.CipherOutputStream;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Scratch files under a key that ends with the process, so that a kill leaves only noise. */
final class SealedFiles {
  static final String SUFFIX = ".sealed";

  private static final int BLOCK_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final SecretKeySpec KEY = new SecretKeySpec(randomBlock(), "AES");

  private SealedFiles() {}

  static OutputStream write(Path file) throws IOException {
    byte[] counter = randomBlock();
    Files.write(file, counter);
    return new CipherOutputStream(
        Files.newOutputStream(file, StandardOpenOption.APPEND),
        cipher(Cipher.ENCRYPT_MODE, counter));
  }

  static InputStream read(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    return new CipherInputStream(in, cipher(Cipher.DECRYPT_MODE, in.readNBytes(BLOCK_BYTES)));
  }

  private static byte[] randomBlock() {
    byte[] bytes = new byte[BLOCK_BYTES];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static Cipher cipher(int mode, byte[] counter) throws IOException {
    try {
      Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(mode, KEY, new IvParameterSpec(counter));
      return cipher;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
