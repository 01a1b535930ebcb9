package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A B-tree index on PostgreSQL. Other engines leave it out.
 *
 * <pre>{@code
 * @Entity(from = RawOrder.class)
 * @Index({"status", "orderedAt"})
 * record IndexedOrder(@Grain String id, String status, Instant orderedAt) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(Index.List.class)
public @interface Index {
  /** The components, in index order. */
  String[] value();

  /** Holds repeated {@link Index} annotations. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations. */
    Index[] value();
  }
}
