/** References, and the paths that follow them. */
package dev.grainline.processor.resolve.references;
