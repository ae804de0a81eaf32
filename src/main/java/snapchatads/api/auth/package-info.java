/**
 * OAuth: the sign-in that gives a refresh token, and the access token that all threads share. Uses
 * {@code api.http}, {@code api.retry} and {@code api.error}.
 */
package snapchatads.api.auth;
