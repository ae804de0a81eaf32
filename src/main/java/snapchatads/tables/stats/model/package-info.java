/** What can be asked of Snap's stats: metrics, dimensions, reports, queries. Sends no request. */
package snapchatads.tables.stats.model;
