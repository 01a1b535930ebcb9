package dev.grainline.processor.model;

/**
 * When a model runs, with nothing left to a target's defaults.
 *
 * @param zone in which the cron expression is read
 * @param unit the length of an interval, such as {@code hour} or {@code five_minute}
 * @param pastStart a start since which a whole interval has passed, whenever the model is planned
 */
public record Schedule(String cron, String zone, String unit, String pastStart) {}
