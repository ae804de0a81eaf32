/**
 * A folder of CSV or Parquet files as a destination. Finished slices wait on disk in sorted runs,
 * and are merged with the old files into new ones that replace them. Uses {@code destination} and
 * {@code destination.file.format}.
 */
package snapchatads.destination.file;
