/**
 * Runs a statement's scans side by side, and gives their failures as JDBC errors. Uses {@code
 * tables}, {@code api} and {@code config}, and knows nothing of H2.
 */
package snapchatads.driver.scan;
