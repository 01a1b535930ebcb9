/** The only user of compiler APIs: reads records, reports at positions, writes files. */
package dev.grainline.processor.javac;
