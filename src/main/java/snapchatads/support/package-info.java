/**
 * Small things that every layer needs: the product's name, errors in the user's input, names and
 * secrets in messages, valid text and threads. Uses no other package.
 */
package snapchatads.support;
