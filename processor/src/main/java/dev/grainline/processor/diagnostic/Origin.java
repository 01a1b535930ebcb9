package dev.grainline.processor.diagnostic;

import dev.grainline.internal.names.Identifiers;
import org.jspecify.annotations.Nullable;

/**
 * A place in the user's source, by name. Names survive processing rounds; compiler elements do not.
 *
 * @param owner the qualified name of a type or a package
 * @param member a component, enum constant or field
 * @param annotation the simple name of a Grainline annotation
 * @param repeat which of several such annotations
 * @param item the index in an array value, or -1
 * @param offset the index of a character in a string value, or -1
 */
public record Origin(
    String owner,
    boolean isPackage,
    @Nullable String member,
    @Nullable String annotation,
    int repeat,
    @Nullable String attribute,
    int item,
    int offset) {

  public static Origin ofType(String qualifiedName) {
    return new Origin(qualifiedName, false, null, null, 0, null, -1, -1);
  }

  public static Origin ofPackage(String name) {
    return new Origin(name, true, null, null, 0, null, -1, -1);
  }

  public Origin inMember(String name) {
    return new Origin(owner, isPackage, name, null, 0, null, -1, -1);
  }

  public Origin inAnnotation(String name, int index) {
    return new Origin(owner, isPackage, member, name, index, null, -1, -1);
  }

  public Origin inAttribute(String name) {
    return new Origin(owner, isPackage, member, annotation, repeat, name, -1, -1);
  }

  public Origin atItem(int index) {
    return new Origin(owner, isPackage, member, annotation, repeat, attribute, index, -1);
  }

  public Origin atOffset(int index) {
    return new Origin(owner, isPackage, member, annotation, repeat, attribute, item, index);
  }

  /** {@code Payment.paymentId}. Messages carry it because some compilers give no position. */
  public String subject() {
    if (isPackage) {
      return owner;
    }
    return Identifiers.simpleName(owner) + (member == null ? "" : "." + member);
  }
}
