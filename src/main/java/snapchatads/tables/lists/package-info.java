/**
 * Snap's lists and single entities as JSON: their endpoints, their cached pages and their plain
 * values. Uses {@code tables}, {@code tables.cache}, {@code api}, {@code config}, {@code json} and
 * {@code support}.
 */
package snapchatads.tables.lists;
