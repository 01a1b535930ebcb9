/** What the user wrote, each value with its origin, free of compiler types. */
package dev.grainline.processor.declaration;
