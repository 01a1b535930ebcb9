/** What is stored about a compilation: fingerprints, the manifest, and descriptors in jars. */
package dev.grainline.processor.format;
