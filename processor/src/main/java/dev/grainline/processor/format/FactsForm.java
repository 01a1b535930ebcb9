package dev.grainline.processor.format;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What version 2 of the descriptor knows about a table's rows. */
record FactsForm(
    List<List<String>> keys,
    List<DependencyForm> dependencies,
    Map<String, MeasureForm> measures,
    StrataForm strata,
    boolean reliable)
    implements StoredForm {
  static FactsForm of(RowFacts facts) {
    return new FactsForm(
        facts.keys(),
        facts.dependencies().stream()
            .map(known -> new DependencyForm(known.from(), known.to(), known.certain()))
            .toList(),
        mapped(facts.measures(), MeasureForm::of),
        StrataForm.of(facts.strata()),
        facts.reliable());
  }

  RowFacts read() {
    return new RowFacts(
        keys,
        dependencies.stream()
            .map(known -> new RowFacts.Dependency(known.from(), known.to(), known.certain()))
            .toList(),
        mapped(measures, MeasureForm::read),
        strata.read(),
        reliable);
  }

  static <A, B> Map<String, B> mapped(Map<String, A> values, Function<A, B> change) {
    Map<String, B> changed = new LinkedHashMap<>();
    values.forEach((key, value) -> changed.put(key, change.apply(value)));
    return changed;
  }

  record DependencyForm(List<String> from, List<String> to, boolean certain)
      implements StoredForm {}

  record MeasureForm(
      List<RepeatForm> repeats,
      String additivity,
      boolean certain,
      SpanForm span,
      Map<String, List<String>> pins,
      @Nullable UnitForm unit)
      implements StoredForm {
    static MeasureForm of(RowFacts.Measure measure) {
      Span span = measure.span();
      RowFacts.UnitFact unit = measure.unit();
      return new MeasureForm(
          measure.repeats().stream().map(RepeatForm::of).toList(),
          Tags.of(measure.additivity()),
          measure.certain(),
          new SpanForm(Tags.of(span.step()), span.earliest(), span.latest()),
          measure.pins(),
          unit == null ? null : new UnitForm(unit.name(), unit.holder(), unit.scaled()));
    }

    RowFacts.Measure read() {
      return new RowFacts.Measure(
          repeats.stream().map(RepeatForm::read).toList(),
          Tags.find(Additivity.values(), Tags::of, additivity),
          certain,
          new Span(
              Tags.find(TimeStep.values(), Tags::of, span.step()), span.earliest(), span.latest()),
          pins,
          unit == null
              ? null
              : new RowFacts.UnitFact(unit.name(), unit.holder(), unit.scaled(), null));
    }
  }

  record UnitForm(String name, @Nullable String holder, boolean scaled) implements StoredForm {}

  record SpanForm(String step, long earliest, long latest) implements StoredForm {}

  record RepeatForm(List<String> within, String livesAt, String how) implements StoredForm {
    static RepeatForm of(RowFacts.Repeat repeat) {
      return new RepeatForm(repeat.within(), repeat.livesAt(), Tags.of(repeat.how()));
    }

    RowFacts.Repeat read() {
      return new RowFacts.Repeat(within, livesAt, Tags.find(Repetition.values(), Tags::of, how));
    }
  }

  record VersionsForm(
      List<String> key, List<String> version, List<String> starts, List<String> ends)
      implements StoredForm {}

  record StrataForm(
      List<VersionsForm> histories,
      List<RepeatForm> counted,
      List<List<Map<String, String>>> subtotals,
      List<String> present)
      implements StoredForm {
    static StrataForm of(RowFacts.StrataFacts strata) {
      return new StrataForm(
          strata.histories().stream()
              .map(each -> new VersionsForm(each.key(), each.version(), each.starts(), each.ends()))
              .toList(),
          strata.counted().stream().map(RepeatForm::of).toList(),
          strata.subtotals(),
          strata.present());
    }

    RowFacts.StrataFacts read() {
      return new RowFacts.StrataFacts(
          histories.stream()
              .map(
                  each ->
                      new RowFacts.Versions(each.key(), each.version(), each.starts(), each.ends()))
              .toList(),
          counted.stream().map(RepeatForm::read).toList(),
          subtotals,
          present);
    }
  }
}
