/** The catalogue of errors, and where each stands. */
package dev.grainline.processor.diagnostic;
