/** From assertions to rules. */
package dev.grainline.processor.resolve.rules;
