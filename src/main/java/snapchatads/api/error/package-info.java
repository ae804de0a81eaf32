/**
 * What went wrong with a request, whether another attempt can help, and how to say it without a
 * secret. Uses no other package of {@code api}.
 */
package snapchatads.api.error;
