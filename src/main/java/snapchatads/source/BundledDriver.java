package snapchatads.source;

import java.sql.SQLException;
import snapchatads.config.Config;
import snapchatads.source.jdbc.ConnectionFactory;

/** The bundled driver, which the command line hands in, as a source knows drivers by JDBC alone. */
public interface BundledDriver {
  /** Gives connections that share one look at Snap. */
  ConnectionFactory open(Config settings) throws SQLException;
}
