/** The annotation processor. Nothing in or below this package is public API. */
package dev.grainline.processor;
