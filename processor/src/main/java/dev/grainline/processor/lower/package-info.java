/** From a model to the queries that build and test its tables, for any target. */
package dev.grainline.processor.lower;
