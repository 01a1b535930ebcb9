/** The small languages of annotation values: patterns, date and number formats, literals, cron. */
package dev.grainline.processor.literal;
