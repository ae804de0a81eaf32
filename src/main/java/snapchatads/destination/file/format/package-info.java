/**
 * Rows as lines of CSV, and the CSV and Parquet files that such lines are written to and read from.
 * Uses {@code destination} and {@code row}.
 */
package snapchatads.destination.file.format;
