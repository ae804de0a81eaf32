/**
 * Drives a Singer target for {@code run}: its process, the state that it confirms, and the file
 * that keeps it. Uses {@code cli.console}, and knows nothing of the sync.
 */
package snapchatads.cli.target;
