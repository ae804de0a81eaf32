/**
 * Opens what a run reads from, and chooses its dialect. The bundled driver's is here. Uses the
 * packages below it and {@code config}, and knows a driver only through JDBC.
 */
package snapchatads.source;
