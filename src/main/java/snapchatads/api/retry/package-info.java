/**
 * When a request may leave: the rate limit, the waits between attempts, and the failure that stops
 * them all. Of {@code api} it uses {@code api.error}.
 */
package snapchatads.api.retry;
