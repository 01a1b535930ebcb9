package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates the class {@code <Record>Query}, which asks for metrics and gives the rows as records.
 * It builds no table, and needs {@code grainline-runtime}. The components are those of a {@link
 * Mart} of metrics.
 *
 * <pre>{@code
 * @Metrics(of = Order.class, time = "orderedAt")
 * record OrderMetrics(@Sum("amount") BigDecimal revenue) {}
 *
 * @MetricQuery(from = OrderMetrics.class, where = "month >= :since")
 * record Trend(@Grain @From("time.month") LocalDate month, BigDecimal revenue) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface MetricQuery {

  /** The {@link Metrics} records. */
  Class<?>[] from();

  /** Conditions on components and other dimensions, in which {@code :name} is a parameter. */
  String where() default "";

  /** Components, each of which {@code DESC} may follow. Ties go by the dimensions. */
  String[] orderBy() default {};

  /** The most rows; 0 is no limit. */
  int limit() default 0;

  /** Whether periods without rows appear too. */
  boolean fillPeriods() default false;
}
