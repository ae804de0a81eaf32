/**
 * Which tables and views the driver has, and the system tables that describe them. Uses {@code
 * tables}, {@code views} and {@code config}, and knows nothing of H2.
 */
package snapchatads.driver.schema;
