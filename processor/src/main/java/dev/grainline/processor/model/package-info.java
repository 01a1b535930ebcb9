/** The resolved project: immutable, and the same for every dialect. */
package dev.grainline.processor.model;
