package dev.grainline.processor.runner;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.resolve.Types;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records that a column holds as JSON, with the keys and values that paths look for. */
record Documents(Types types) {

  JsonElement write(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return JsonNull.INSTANCE;
    }
    if (value instanceof List<?> items) {
      JsonArray array = new JsonArray();
      items.forEach(item -> array.add(write(item, type.element())));
      return array;
    }
    if (value instanceof Record record) {
      JsonObject object = new JsonObject();
      for (RecordComponent part : record.getClass().getRecordComponents()) {
        Component declared = declared(part);
        object.add(
            types.keys(declared).get(0), write(Components.get(record, part), typeOf(declared)));
      }
      return object;
    }
    if (type == ColumnType.Scalar.JSON) {
      return JsonParser.parseString((String) value);
    }
    if (value instanceof Number number) {
      return new JsonPrimitive(number);
    }
    return value instanceof Boolean flag
        ? new JsonPrimitive(flag)
        : new JsonPrimitive(Scalars.text(value, type));
  }

  /** {@code element} is the class of the value, or of those in its list. */
  @Nullable Object read(JsonElement json, ColumnType type, Class<?> element) {
    if (json.isJsonNull()) {
      return null;
    }
    if (type instanceof ColumnType.ListOf
        || (type instanceof ColumnType.Document many && many.many())) {
      ColumnType each =
          type instanceof ColumnType.Document many
              ? new ColumnType.Document(many.record(), false)
              : type.element();
      return json.getAsJsonArray().asList().stream()
          .map(item -> read(item, each, element))
          .toList();
    }
    if (type instanceof ColumnType.Document) {
      List<@Nullable Object> values = new ArrayList<>();
      for (RecordComponent part : element.getRecordComponents()) {
        JsonElement found =
            types.keys(declared(part)).stream()
                .map(json.getAsJsonObject()::get)
                .filter(member -> member != null && !member.isJsonNull())
                .findFirst()
                .orElse(JsonNull.INSTANCE);
        values.add(read(found, typeOf(declared(part)), Components.element(part)));
      }
      return Components.construct(element, values);
    }
    return type.isJson() || !json.isJsonPrimitive()
        ? json.toString()
        : Scalars.value(json.getAsString(), type, element);
  }

  private ColumnType typeOf(Component component) {
    return types.of(component, ColumnType.Decimal.UNSIZED).held();
  }

  private Component declared(RecordComponent part) {
    return types
        .declarations()
        .get(part.getDeclaringRecord().getCanonicalName())
        .components()
        .stream()
        .filter(component -> component.name().equals(part.getName()))
        .findFirst()
        .orElseThrow();
  }
}
