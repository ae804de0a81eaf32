/**
 * The JDBC driver as callers see it: connections, statements and metadata, held to queries. Uses
 * its own packages, {@code config}, {@code demo} and {@code support}.
 */
package snapchatads.driver;
