/**
 * Snap's asynchronous reports: asking for one, waiting for it, and fetching its file from another
 * host. Uses {@code api} and the packages below it.
 */
package snapchatads.api.export;
