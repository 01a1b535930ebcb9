/** Reasoning about keys and repeated values, shared by declared mappings and users' SQL. */
package dev.grainline.processor.grain;
