/** Rules over the resolved project, one class each. */
package dev.grainline.processor.check;
