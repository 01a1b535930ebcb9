/** The new project that {@code init} writes. */
package dev.grainline.processor.starter;
