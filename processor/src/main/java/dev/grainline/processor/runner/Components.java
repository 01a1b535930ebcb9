package dev.grainline.processor.runner;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reflection on users' records, which need not be public. */
final class Components {
  private Components() {}

  static @Nullable Object get(Object record, RecordComponent component) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  static Object construct(Class<?> type, List<@Nullable Object> values) {
    RecordComponent[] components = type.getRecordComponents();
    for (int at = 0; at < components.length; at++) {
      if (values.get(at) == null && components[at].getType().isPrimitive()) {
        throw new IllegalArgumentException(
            type.getSimpleName()
                + "."
                + components[at].getName()
                + " is NULL, and a primitive. Box the component.");
      }
    }
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return canonical.newInstance(values.toArray());
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  /** The class of the component's elements, or else its own. */
  static Class<?> element(RecordComponent component) {
    return component.getGenericType() instanceof ParameterizedType list
        ? (Class<?>) list.getActualTypeArguments()[0]
        : component.getType();
  }

  private static RuntimeException failure(ReflectiveOperationException e) {
    return e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
  }
}
