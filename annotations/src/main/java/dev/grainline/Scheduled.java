package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * When a model runs and which time it covers. On a package it reaches sub-packages too; each
 * setting comes from the nearest place that gives it.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Scheduled(cron = "0 6 * * *", start = "2024-01-01")
 * record MorningOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface Scheduled {
  /** Five cron fields in UTC, or a name such as {@code @hourly}. Daily by default. */
  String cron() default "";

  /** A date (UTC), or a timestamp with an offset. */
  String start() default "";

  /** A date (UTC, inclusive), or a timestamp with an offset. */
  String end() default "";
}
