/** The {@code grainline} command: one class for each subcommand. */
package dev.grainline.processor.cli;
