/**
 * The types of the settings' values, and how each is read from JSON or text. Knows no setting. Uses
 * {@code calendar}, {@code json} and {@code support}.
 */
package snapchatads.config.value;
