package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Declaration.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Edits records blindly, as nobody who knew the rules would. */
record Mutations(Dice dice) {
  /** PATH stands for a component's name, TEXT for any text, and RECORD for a table's record. */
  private static final List<String> ON_COMPONENTS =
      """
      @Grain;@Trim;@Lower;@Upper;@Json;@Count;@Unique;@NotNull;@Length(max = 3)
      @NotNull(onFail = OnFail.QUARANTINE);@Min(TEXT);@Max(TEXT);@OneOf(TEXT);@Matches(TEXT)
      @Default(TEXT);@NullIf(TEXT);@Column(TEXT);@Column(PATH);@From(PATH);@From(TEXT);@Sql(TEXT)
      @Sum(PATH);@Hash(PATH);@Aggregate(TEXT);@DatePattern(TEXT);@DatePattern("yyyy-MM-dd")
      @NumberPattern(TEXT);@NumberPattern("#.##0,00")
      @InZone("Asia/Tokyo");@Decimal(precision = 38, scale = 38);@References(RECORD.class)
      """
          .lines()
          .flatMap(line -> Stream.of(line.split(";")))
          .toList();

  private static final List<String> ON_RECORDS =
      """
      @View;@Scd2;@IncrementalByKey;@Current;@IncrementalByTime(PATH);@Scd2(updatedAt = PATH)
      @Scd2(untracked = PATH, closeDeleted = true);@Dedupe;@Dedupe(latestBy = PATH);@Unnest(PATH)
      @Unique(PATH);@Index(PATH);@PartitionBy(PATH);@Tags(TEXT);@OwnedBy(TEXT)
      @Scheduled(cron = TEXT);@Scheduled(cron = "@hourly");@Scheduled(start = TEXT)
      @Check(name = TEXT, sql = "1 = 1");@Check(name = "odd", sql = TEXT)
      @Audit(name = "none", query = "SELECT * FROM @this_model WHERE 1 = 0")
      """
          .lines()
          .flatMap(line -> Stream.of(line.split(";")))
          .toList();

  private static final List<String> TYPES =
      List.of(
          "String",
          "int",
          "Long",
          "double",
          "boolean",
          "BigDecimal",
          "LocalDate",
          "Instant",
          "OffsetDateTime",
          "LocalDateTime",
          "UUID",
          "List<String>",
          "List<Long>",
          "DateRole",
          "Object",
          "RECORD");

  /** Edits each model that no other needs. */
  RandomProject of(RandomProject project) {
    List<Table> all = project.tables();
    return new RandomProject(
        project.nestedTypes(),
        all.stream()
            .map(
                table ->
                    table.isModel()
                            && all.stream().noneMatch(other -> RandomProject.needs(other, table))
                        ? table.declaredAs(edit(table, dice.pick(all).record()))
                        : table)
            .toList());
  }

  Declaration edit(Table table, String record) {
    Declaration old = table.declaration();
    List<Component> components = new ArrayList<>(old.components());
    int index = dice.between(0, components.size() - 1);
    Component chosen = components.get(index);
    UnaryOperator<String> fill =
        template ->
            template
                .replace("RECORD", record)
                .replace("PATH", Quotes.java(dice.pick(table.columns()).path()))
                .replace("TEXT", Quotes.java(dice.oneIn(3) ? "1" : new Samples(dice).text()));
    String annotations = old.annotations();
    switch (dice.between(0, 6)) {
      case 0 -> components.remove(index);
      case 1 ->
          components.set(
              index,
              new Component(chosen.annotations(), fill.apply(dice.pick(TYPES)), chosen.name()));
      case 2, 3 -> annotations += fill.apply(unused(ON_RECORDS, annotations)) + " ";
      default ->
          components.set(
              index,
              chosen.annotated(fill.apply(unused(ON_COMPONENTS, chosen.annotations())) + " "));
    }
    return new Declaration(annotations, old.name(), components);
  }

  // javac itself would refuse an annotation that is there twice.
  private String unused(List<String> templates, String present) {
    return dice.pick(templates, template -> !present.contains(template.replaceFirst("\\(.*", "")));
  }
}
