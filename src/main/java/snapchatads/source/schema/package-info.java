/** A source's tables, parents and failures, and its values as typed ones. Uses {@code row}. */
package snapchatads.source.schema;
