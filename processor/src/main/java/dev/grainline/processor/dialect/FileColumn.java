package dev.grainline.processor.dialect;

import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Value;
import java.util.Locale;

/** A column to read from files, by its name there in any letter case. */
public record FileColumn(String name, Form form) {
  /** What its values arrive as. */
  public enum Form {
    TEXT,
    /** Text, in which a number of JSON keeps all its digits. */
    EXACT,
    JSON;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static FileColumn of(Field.Mapped field) {
    Derivation derivation = field.derivations().get(0);
    boolean exact = derivation.to().isText() || derivation.to().outgrowsDouble();
    return new FileColumn(
        ((Value.Read) derivation.value()).column(),
        derivation.from().isJson() ? Form.JSON : exact ? Form.EXACT : Form.TEXT);
  }
}
