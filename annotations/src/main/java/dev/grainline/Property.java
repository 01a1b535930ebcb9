package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A SQLMesh {@code MODEL} property, or a config of dbt, that Grainline does not model. It is passed
 * on unchecked.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Property(name = "stamp", value = "'v2'")
 * record StampedOrder(@Grain String id) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(Property.List.class)
public @interface Property {
  /** The property's name. */
  String name();

  /** Its value: SQL for SQLMesh; for dbt, JSON or else plain text. */
  String value();

  /** The tool that it is for. One that names none is SQLMesh's, and an error under dbt. */
  TargetTool[] target() default {};

  /** Holds repeated {@link Property} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    Property[] value();
  }
}
