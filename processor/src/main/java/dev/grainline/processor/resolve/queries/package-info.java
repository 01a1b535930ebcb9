/** Holds the result of users' SQL against the record. */
package dev.grainline.processor.resolve.queries;
