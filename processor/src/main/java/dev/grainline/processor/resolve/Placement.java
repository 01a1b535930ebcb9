package dev.grainline.processor.resolve;

import dev.grainline.From;
import dev.grainline.Hash;
import dev.grainline.MetricQuery;
import dev.grainline.Metrics;
import dev.grainline.OnBadValue;
import dev.grainline.Query;
import dev.grainline.View;
import dev.grainline.Where;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declaration;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.resolve.metrics.AskedRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses annotations that would have no effect where they stand, or that contradict another. */
public final class Placement {
  private static final String SHAPE = "Column Decimal Json SqlType ";
  private static final String ASSERTIONS =
      "Grain References NotNull Unique Min Max OneOf Matches Length Check Unit Balance ";
  private static final String CLEANUPS =
      "Trim Lower Upper NullIf DatePattern NumberPattern InZone Default ";
  private static final String AGGREGATES = "Sum Count Aggregate Avg CountDistinct ";
  private static final String DERIVED = "Formula Previous Running Share ";
  private static final String ORIGINS = "From Sql Hash " + AGGREGATES;
  private static final String ROLES =
      "Source FileSource Seed Entity Mart DateDimension Metrics MetricQuery ";
  private static final String ANY_TABLE =
      ROLES + "References Unique Check Audit Scheduled Tags OwnedBy JdbcReader ";
  private static final String BUILT = ANY_TABLE + "Before After Property ";
  private static final String KINDS = "View IncrementalByKey IncrementalByTime Scd2 ";
  private static final String MODEL = BUILT + KINDS + "Index PartitionBy ";

  private Placement() {}

  static void check(RecordDeclaration record, Declarations declarations, Findings findings) {
    Optional<Role> role = Role.of(record);
    if (role.isEmpty() && (record.has(Metrics.class) || record.has(MetricQuery.class))) {
      checkMetrics(record, findings);
      return;
    }
    if (role.isEmpty()) {
      // Without a role a record can still describe a JSON document.
      Stream.concat(
              record.annotations().stream(),
              record.components().stream().flatMap(component -> component.annotations().stream()))
          .filter(use -> !among(SHAPE, use))
          .findFirst()
          .ifPresent(use -> findings.add(Problem.MISSING_ROLE, use.origin(), use.name()));
      return;
    }
    boolean query =
        record.has(Query.class) && (role.get() == Role.ENTITY || role.get() == Role.MART);
    boolean ofMetrics = !query && AskedRecord.readsMetrics(record, declarations);
    String place =
        query
            ? "a model with a @Query"
            : ofMetrics ? "a mart of metrics" : "a @" + role.get().annotation.getSimpleName();
    allow(
        record,
        switch (role.get()) {
          case SOURCE -> ANY_TABLE;
          case FILE, SEED -> BUILT;
          case CALENDAR -> BUILT + "Index PartitionBy ";
          case ENTITY, MART ->
              ofMetrics
                  ? BUILT + "View Index PartitionBy "
                  : MODEL + "NoGrain " + (query ? "Query " : "Current Dedupe Unnest ");
        },
        place,
        findings);
    if (record.has(View.class)) {
      record.annotations().stream()
          .filter(use -> among("Index PartitionBy ", use))
          .forEach(
              use ->
                  findings.add(Problem.MISPLACED_ANNOTATION, use.origin(), use.name(), "a view"));
    }
    atMostOne(record, ROLES, findings);
    atMostOne(record, KINDS, findings);
    String onComponents =
        SHAPE
            + ASSERTIONS
            + (role.get() == Role.FILE ? "MayBeMissing " : "")
            + (query || role.get() == Role.SOURCE
                ? ""
                : ofMetrics
                    ? "From "
                    : CLEANUPS + (role.get().isInput() ? "" : ORIGINS + "Where "));
    for (Component component : record.components()) {
      if (component.annotations().isEmpty()) {
        continue;
      }
      allow(component, onComponents, "a component of " + place, findings);
      atMostOne(component, "Lower Upper ", findings);
      // @From and @Sql can stand together, for different inputs of a union.
      atMostOne(
          component, component.has(From.class) ? ORIGINS.replace("Sql ", "") : ORIGINS, findings);
      if (component.has(Hash.class) || component.aggregate().isPresent()) {
        allow(
            component, SHAPE + ASSERTIONS + ORIGINS + "Where ", "a hash or an aggregate", findings);
      }
      component
          .find(Where.class)
          .filter(use -> component.aggregate().isEmpty() && among(onComponents, use))
          .ifPresent(
              use ->
                  findings.add(
                      Problem.MISPLACED_ANNOTATION,
                      use.origin(),
                      use.name(),
                      "a component that is no aggregate"));
      component
          .aggregate()
          .filter(use -> component.isAggregate())
          .flatMap(use -> use.given("via"))
          .ifPresent(
              via ->
                  findings.add(
                      Problem.BAD_SETTING,
                      via.origin(),
                      "\"via\" says how the table in \"of\" reaches the input. Name that table, or"
                          + " remove this."));
    }
    checkRecord(record, findings);
  }

  private static void checkMetrics(RecordDeclaration record, Findings findings) {
    boolean declares = record.has(Metrics.class);
    String place = declares ? "a @Metrics record" : "a @MetricQuery";
    allow(record, ROLES + (declares ? "TimeAxis Current " : ""), place, findings);
    atMostOne(record, ROLES, findings);
    for (Component component : record.components()) {
      allow(
          component,
          declares
              ? AGGREGATES
                  + DERIVED
                  + "Decimal Unit "
                  + (component.aggregate().isPresent() ? "Where " : "")
              : "Grain From Decimal ",
          declares ? "this metric" : "a component of " + place,
          findings);
      atMostOne(component, AGGREGATES + DERIVED, findings);
    }
    checkRecord(record, findings);
  }

  private static void checkRecord(RecordDeclaration record, Findings findings) {
    if (record.generic()) {
      findings.add(Problem.GENERIC_RECORD, record.origin());
    }
    record.javadoc().parameters().keySet().stream()
        .filter(name -> record.component(name).isEmpty() && !name.startsWith("<"))
        .forEach(
            name ->
                findings.add(
                    Problem.UNKNOWN_COMPONENT,
                    record.origin(),
                    "Its Javadoc has a @param, but " + record.simpleName(),
                    name,
                    Suggestion.of(name, record.componentNames())));
  }

  /** A flattened component stands for several columns, so nothing about one value applies. */
  public static void checkFlattened(Component component, Findings findings) {
    allow(component, "Grain Column From InZone DatePattern ", "a flattened record", findings);
  }

  /** Only mappings convert text, so no other model has bad values to decide on. */
  public static void checkConvertsNothing(Annotated role, String body, Findings findings) {
    if (role.choice("onBadValue", OnBadValue.class) != OnBadValue.BLOCK) {
      findings.add(
          Problem.CONFLICTING_ANNOTATIONS,
          role.written("onBadValue").origin(),
          "\"onBadValue\"",
          body);
    }
  }

  private static void allow(
      Declaration declaration, String allowed, String place, Findings findings) {
    declaration.annotations().stream()
        .filter(use -> !among(allowed, use))
        .forEach(
            use -> findings.add(Problem.MISPLACED_ANNOTATION, use.origin(), use.name(), place));
  }

  private static void atMostOne(Declaration declaration, String group, Findings findings) {
    List<Annotated> uses =
        declaration.annotations().stream().filter(use -> among(group, use)).toList();
    uses.stream()
        .filter(use -> !use.name().equals(uses.get(0).name()))
        .findFirst()
        .ifPresent(
            use ->
                findings.add(
                    Problem.CONFLICTING_ANNOTATIONS,
                    use.origin(),
                    "@" + uses.get(0).name(),
                    "@" + use.name()));
  }

  private static boolean among(String names, Annotated use) {
    return (" " + names).contains(" " + use.name() + " ");
  }
}
