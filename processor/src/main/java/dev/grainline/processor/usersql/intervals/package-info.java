/** Follows the range being loaded through a query. */
package dev.grainline.processor.usersql.intervals;
