package snapchatads.source.external;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.slf4j.LoggerFactory;
import snapchatads.support.Chains;
import snapchatads.support.InputException;

/**
 * A driver's jar, loaded where it lies, since a licence may lie beside it. It sees none of ours.
 */
final class DriverJar {
  /** CData documents this name, but not that the jar declares it as a service. */
  private static final String CDATA_CLASS = "cdata.jdbc.snapchatads.SnapchatAdsDriver";

  private final Path path;
  private final URLClassLoader loader;

  DriverJar(Path path) {
    this.path = path.toAbsolutePath();
    if (!Files.isRegularFile(path)) {
      throw problem(
          (Files.exists(path) ? "is a folder." : "does not exist.")
              + " Give the path of the driver's .jar file.");
    }
    try {
      // A class loader passes over a file that it cannot read.
      new JarFile(path.toFile()).close();
      URL[] urls = {path.toUri().toURL()};
      loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    } catch (IOException e) {
      throw problem("cannot be read as a jar (" + e.getMessage() + "). Download it again.");
    }
  }

  /** Asks the jar's own drivers: DriverManager might choose another that claims the same URL. */
  Driver driverFor(String url, String prefix) {
    Set<String> refusing = new TreeSet<>();
    for (Driver driver : drivers()) {
      try {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      } catch (SQLException | RuntimeException e) {
        LoggerFactory.getLogger(DriverJar.class).debug("A driver cannot parse jdbc_url.", e);
      }
      refusing.add(driver.getClass().getName());
    }
    throw problem(
        refusing.isEmpty()
            ? "holds no JDBC driver. Give the jar that has META-INF/services/java.sql.Driver."
            : ("holds %s, which does not accept jdbc_url (%s...). The URL is malformed, or is meant"
                    + " for another driver.")
                .formatted(String.join(" and ", refusing), prefix));
  }

  private List<Driver> drivers() {
    List<Driver> drivers = new ArrayList<>();
    try {
      ServiceLoader.load(Driver.class, loader).forEach(drivers::add);
      if (loader.findResource(CDATA_CLASS.replace('.', '/') + ".class") != null) {
        drivers.add(
            loader.loadClass(CDATA_CLASS).asSubclass(Driver.class).getConstructor().newInstance());
      }
      return drivers;
    } catch (ServiceConfigurationError | LinkageError | ReflectiveOperationException e) {
      throw unloadable(e);
    }
  }

  InputException unloadable(Throwable failure) {

    return problem(
        "cannot be loaded: %s. Use a build for this Java that includes its dependencies."
            .formatted(Chains.rootCause(failure)));
  }

  private InputException problem(String what) {
    return new InputException("driver_jar " + path + " " + what);
  }

  ClassLoader loader() {
    return loader;
  }

  void close() {
    try {
      loader.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(DriverJar.class).debug("The driver's jar did not close.", e);
    }
  }
}
