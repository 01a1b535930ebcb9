package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A SQLMesh {@code MODEL} property that Grainline does not model. It is passed on unchecked.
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

  /** Its value, as SQL. */
  String value();

  /** Holds repeated {@link Property} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    Property[] value();
  }
}
