package snapchatads.destination.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Collection;
import java.util.regex.Pattern;

/** Makes a name for a stream's file that is no path, and that every file system takes. */
final class FileNames {
  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_-]|^-|^$");
  private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

  /** Leaves room for what is added, within the usual 255. */
  private static final int LONGEST_BYTES = 200;

  private FileNames() {}

  /** Differs from the taken ones in more than its case. */
  static String stem(String stream, Collection<String> taken) {
    String base = UNSAFE.matcher(Normalizer.normalize(stream, Normalizer.Form.NFC)).replaceAll("_");
    while (base.getBytes(UTF_8).length > LONGEST_BYTES) {
      base = base.substring(0, base.offsetByCodePoints(base.length(), -1));
    }
    String stem = WINDOWS_DEVICE.matcher(base).matches() ? base + "_" : base;
    for (int number = 2; taken.stream().anyMatch(stem::equalsIgnoreCase); number++) {
      stem = base + "_" + number;
    }
    return stem;
  }

  static String requireSafe(String name) {
    if (UNSAFE.matcher(name).find()) {
      throw new IllegalArgumentException("Not a name of ours");
    }
    return name;
  }
}
