package dev.grainline.processor.declaration;

import static java.util.Objects.requireNonNull;

import dev.grainline.OnFail;
import dev.grainline.processor.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One use of an annotation.
 *
 * @param values by attribute, defaults included; enum constants and classes are their names
 * @param stated the attributes that are not left to their defaults
 */
public record Annotated(
    String name, Map<String, Object> values, Set<String> stated, Origin origin) {

  /** The default of an attribute that names a class. */
  public static final String NO_CLASS = "void";

  public Written written(String attribute) {
    return new Written((String) get(attribute), origin.inAttribute(attribute));
  }

  public Written value() {
    return written("value");
  }

  /** The attribute, unless it is the empty string. */
  public Optional<Written> given(String attribute) {
    return values.containsKey(attribute)
        ? Optional.of(written(attribute)).filter(text -> !text.isEmpty())
        : Optional.empty();
  }

  public List<Written> list(String attribute) {
    List<?> items = (List<?>) get(attribute);
    Origin place = origin.inAttribute(attribute);
    return IntStream.range(0, items.size())
        .mapToObj(i -> new Written((String) items.get(i), place.atItem(i)))
        .toList();
  }

  /** Every string that it holds. */
  public List<Written> texts() {
    List<Written> texts = new ArrayList<>();
    values.forEach(
        (attribute, value) -> {
          if (value instanceof String) {
            texts.add(written(attribute));
          } else if (value instanceof List<?> items
              && items.stream().allMatch(String.class::isInstance)) {
            texts.addAll(list(attribute));
          }
        });
    return texts;
  }

  public int number(String attribute) {
    return (Integer) get(attribute);
  }

  public boolean flag(String attribute) {
    return (Boolean) get(attribute);
  }

  public <E extends Enum<E>> E choice(String attribute, Class<E> type) {
    return Enum.valueOf(type, (String) get(attribute));
  }

  /** Other libraries' constraints have no such attribute, and block. */
  public OnFail onFail() {
    return values.containsKey("onFail") ? choice("onFail", OnFail.class) : OnFail.BLOCK;
  }

  private Object get(String attribute) {
    return requireNonNull(values.get(attribute), attribute);
  }
}
