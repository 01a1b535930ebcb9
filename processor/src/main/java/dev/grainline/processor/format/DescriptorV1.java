package dev.grainline.processor.format;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.Dialect;
import dev.grainline.Layer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Version 1 of the descriptor, which knows less about sums and nothing about schedules. */
record DescriptorV1(Dialect dialect, String inventoryPackage, FirstRelation relation)
    implements StoredForm {
  DescriptorV2 upgraded() {
    return new DescriptorV2(dialect, inventoryPackage, relation.upgraded());
  }

  record FirstRelation(
      String record,
      String project,
      NameForm name,
      NameForm writtenName,
      String owner,
      Layer layer,
      boolean history,
      List<DescriptorV2.ColumnForm> columns,
      List<String> grain,
      Map<String, String> groups,
      List<DescriptorV2.ReferenceForm> references,
      FirstFacts facts)
      implements StoredForm {
    DescriptorV2.RelationForm upgraded() {
      return new DescriptorV2.RelationForm(
          record,
          project,
          name,
          writtenName,
          owner,
          layer,
          history,
          null,
          columns,
          grain,
          groups,
          references,
          facts.upgraded(),
          List.of());
    }
  }

  record FirstFacts(
      List<List<String>> keys,
      List<FactsForm.DependencyForm> dependencies,
      Map<String, FirstMeasure> measures,
      boolean reliable)
      implements StoredForm {
    FactsForm upgraded() {
      return new FactsForm(
          keys,
          dependencies,
          FactsForm.mapped(measures, FirstMeasure::upgraded),
          new FactsForm.StrataForm(List.of(), List.of(), List.of(), List.of()),
          reliable);
    }
  }

  record FirstMeasure(
      String livesAt,
      @Nullable List<String> repeatedWithin,
      @Nullable String notAdditive,
      @Nullable String period)
      implements StoredForm {
    FactsForm.MeasureForm upgraded() {
      List<FactsForm.RepeatForm> repeats = new ArrayList<>();
      if (repeatedWithin != null) {
        repeats.add(new FactsForm.RepeatForm(repeatedWithin, livesAt, "COPY"));
      }
      if ("a distinct count".equals(notAdditive)) {
        repeats.add(new FactsForm.RepeatForm(List.of(), livesAt, "DISTINCT_COUNT"));
      }
      String additivity =
          switch (requireNonNullElse(notAdditive, "")) {
            case "an average" -> "AVERAGE";
            case "a ratio" -> "RATIO";
            case "a statistic" -> "STATISTIC";
            case "a running total" -> "RUNNING_TOTAL";
            default -> "QUANTITY";
          };
      return new FactsForm.MeasureForm(
          repeats,
          additivity,
          true,
          new FactsForm.SpanForm(requireNonNullElse(period, "INSTANT"), 0, 0),
          Map.of(),
          null);
    }
  }
}
