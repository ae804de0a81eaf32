/**
 * The shapes of Snap's replies: pages of a list with their links, and bare objects. A new shape is
 * a new {@code ReplyReader} here. Uses {@code api.http} and {@code api.error}.
 */
package snapchatads.api.request;
