package dev.grainline.processor.format;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Period;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads descriptors of format 1, which know less about sums and nothing about schedules. */
final class FirstDescriptors {
  private static final Gson GSON = new Gson();

  private record FirstMeasure(
      String livesAt,
      @Nullable List<String> repeatedWithin,
      @Nullable String notAdditive,
      @Nullable Period period) {}

  private FirstDescriptors() {}

  static JsonElement migrate(JsonElement descriptor) {
    JsonObject relation = descriptor.getAsJsonObject().getAsJsonObject("relation");
    relation.add("cadences", new JsonArray());
    JsonObject facts = relation.getAsJsonObject("facts");
    facts.add("strata", GSON.toJsonTree(RowFacts.StrataFacts.NONE));
    facts
        .getAsJsonObject("measures")
        .asMap()
        .replaceAll(
            (column, measure) ->
                GSON.toJsonTree(migrate(GSON.fromJson(measure, FirstMeasure.class))));
    return descriptor;
  }

  private static RowFacts.Measure migrate(FirstMeasure old) {
    List<RowFacts.Repeat> repeats = new ArrayList<>();
    if (old.repeatedWithin() != null) {
      repeats.add(new RowFacts.Repeat(old.repeatedWithin(), old.livesAt(), Repetition.COPY));
    }
    if ("a distinct count".equals(old.notAdditive())) {
      repeats.add(new RowFacts.Repeat(List.of(), old.livesAt(), Repetition.DISTINCT_COUNT));
    }
    Additivity additivity =
        Stream.of(Additivity.values())
            .filter(known -> known.words().equals(old.notAdditive()))
            .findFirst()
            .orElse(Additivity.QUANTITY);
    Span span =
        old.period() == null ? Span.EXACT : Span.EXACT.truncatedTo(TimeStep.of(old.period()));
    return new RowFacts.Measure(repeats, additivity, true, span, Map.of());
  }
}
