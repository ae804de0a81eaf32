/**
 * Keeps a table for each stream in one schema of a PostgreSQL database, with the state beside them.
 * The only package that uses pgjdbc. Uses {@code destination}, {@code row}, {@code singer}, {@code
 * json} and {@code support}.
 */
package snapchatads.destination.postgres;
