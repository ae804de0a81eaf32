/**
 * The settings: each declared once in {@link snapchatads.config.Settings}, read from a file, the
 * environment or a connection string, and checked in one go. Uses {@code config.value}, {@code
 * calendar} and {@code support}.
 */
package snapchatads.config;
