/**
 * The client of Snap's Marketing API: {@code SnapApi} gives each call a token, a turn and its
 * retries, and tells one failing request from an outage. It knows no table. Its packages use {@code
 * config}, {@code json} and {@code support}.
 */
package snapchatads.api;
