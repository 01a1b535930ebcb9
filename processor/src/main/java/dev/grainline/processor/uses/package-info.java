/** What uses each column, directly and through any number of steps. */
package dev.grainline.processor.uses;
