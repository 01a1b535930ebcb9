/** The fields of a model that declares its mappings. */
package dev.grainline.processor.resolve.mappings;
