/**
 * Which organizations and ad accounts a token sees, and which of them the settings want. The driver
 * and the tap both decide that here, whatever lists the accounts. Uses {@code config} and {@code
 * support}.
 */
package snapchatads.accounts;
