/**
 * JSON trees with exact numbers, read and written without an ObjectMapper. Uses no other package.
 */
package snapchatads.json;
