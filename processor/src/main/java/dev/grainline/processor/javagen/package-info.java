/** Java source text, made with JavaPoet: readers and imported records. */
package dev.grainline.processor.javagen;
