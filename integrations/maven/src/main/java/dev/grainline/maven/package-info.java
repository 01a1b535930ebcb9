/** The goals of the Maven plugin, each over a function of the package {@code project}. */
package dev.grainline.maven;
