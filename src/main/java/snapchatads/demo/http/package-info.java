/** The simulator's requests, replies, refusals and paging. Uses no other package. */
package snapchatads.demo.http;
