/** What a sync reports: progress, warnings, failures and spend. Uses {@code confirm}. */
package snapchatads.tap.result;
