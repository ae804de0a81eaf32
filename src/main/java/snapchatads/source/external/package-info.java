/**
 * Loads another driver's jar, and reads any database. Uses {@code source.jdbc}, and {@code
 * source.cdata} for that driver's credentials.
 */
package snapchatads.source.external;
