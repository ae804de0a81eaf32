package snapchatads.acceptance.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import snapchatads.acceptance.foreign.standin.StandInData;
import snapchatads.acceptance.foreign.standin.StandInDriver;

/** Builds drivers' jars. */
final class Jars {
  static final String SERVICE = "META-INF/services/java.sql.Driver";

  private Jars() {}

  static URL h2() {
    return org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation();
  }

  /** The stand-in for CData's driver, with no licence yet. It finds H2 by its manifest. */
  static Path standIn(Path folder) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    files.put(SERVICE, StandInDriver.class.getName().getBytes(UTF_8));
    for (Class<?> type : List.of(StandInDriver.class, StandInData.class)) {
      String name = type.getName().replace('.', '/') + ".class";
      try (InputStream in = type.getResourceAsStream("/" + name)) {
        files.put(name, in.readAllBytes());
      }
    }
    return write(folder.resolve("cdata.jdbc.snapchatads.jar"), files, h2().toString());
  }

  static Path licensedStandIn(Path folder) throws IOException {
    Files.createFile(folder.resolve("cdata.jdbc.snapchatads.lic"));
    return standIn(folder);
  }

  static Path write(Path jar, Map<String, byte[]> files, String classPath) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return jar;
  }
}
