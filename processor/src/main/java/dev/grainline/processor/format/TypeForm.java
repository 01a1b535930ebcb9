package dev.grainline.processor.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.literal.SqlTypeText;
import dev.grainline.processor.literal.Unusable;

/** A column's type in a descriptor: a tag, or an object whose fields tell what it is. */
final class TypeForm {
  private TypeForm() {}

  static JsonElement of(ColumnType type) {
    if (type instanceof ColumnType.Scalar scalar) {
      return new JsonPrimitive(Tags.of(scalar));
    }
    JsonObject json = new JsonObject();
    if (type instanceof ColumnType.ListOf list) {
      json.add("element", of(list.element()));
    } else if (type instanceof ColumnType.Decimal decimal) {
      json.addProperty("precision", decimal.precision());
      json.addProperty("scale", decimal.scale());
    } else if (type instanceof ColumnType.Native own) {
      json.addProperty("sql", own.sql());
      json.add("held", of(own.held()));
    } else if (type instanceof ColumnType.Enumerated choice) {
      JsonArray constants = new JsonArray();
      choice.constants().forEach(constant -> constants.add(of(constant)));
      json.addProperty("javaName", choice.javaName());
      json.add("constants", constants);
    } else {
      ColumnType.Document document = (ColumnType.Document) type;
      json.addProperty("record", document.record());
      json.addProperty("many", document.many());
    }
    return json;
  }

  private static JsonObject of(ColumnType.Constant constant) {
    JsonArray aliases = new JsonArray();
    constant.aliases().forEach(aliases::add);
    JsonObject json = new JsonObject();
    json.addProperty("name", constant.name());
    json.addProperty("stored", constant.stored());
    json.add("aliases", aliases);
    return json;
  }

  static ColumnType read(JsonElement json) {
    if (!(json instanceof JsonObject fields)) {
      return Tags.find(ColumnType.Scalar.values(), Tags::of, json.getAsString());
    }
    if (fields.has("element")) {
      return new ColumnType.ListOf(read(fields.get("element")));
    }
    if (fields.has("sql")) {
      try {
        return new ColumnType.Native(
            SqlTypeText.canonical(fields.get("sql").getAsString()), read(fields.get("held")));
      } catch (Unusable refusal) {
        throw new JsonParseException(refusal);
      }
    }
    if (fields.has("precision")) {
      return new ColumnType.Decimal(
          fields.get("precision").getAsInt(), fields.get("scale").getAsInt());
    }
    if (fields.has("constants")) {
      return new ColumnType.Enumerated(
          fields.get("javaName").getAsString(),
          fields.getAsJsonArray("constants").asList().stream()
              .map(constant -> constant(constant.getAsJsonObject()))
              .toList());
    }
    return new ColumnType.Document(
        fields.get("record").getAsString(), fields.get("many").getAsBoolean());
  }

  private static ColumnType.Constant constant(JsonObject json) {
    return new ColumnType.Constant(
        json.get("name").getAsString(),
        json.get("stored").getAsString(),
        json.getAsJsonArray("aliases").asList().stream().map(JsonElement::getAsString).toList());
  }
}
