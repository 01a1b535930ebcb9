/** The commands as functions: they print nothing, and return what they found. */
package dev.grainline.processor.project;
