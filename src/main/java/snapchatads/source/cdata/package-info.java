/** The dialect of CData's driver for Snapchat Ads. Uses {@code source.jdbc} and {@code config}. */
package snapchatads.source.cdata;
