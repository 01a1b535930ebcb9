package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.sqlmesh.plan.Explanation.ColumnChange;
import dev.grainline.processor.sqlmesh.plan.Explanation.ModelChange;
import dev.grainline.processor.sqlmesh.plan.Explanation.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An explanation for people to read. */
public final class TreeReport {
  private static final int MAX_FELT = 12;

  private record Line(String label, List<Line> children) {
    Line(String label) {
      this(label, List.of());
    }
  }

  private TreeReport() {}

  public static List<String> lines(Explanation explanation) {
    Cost cost = explanation.cost();
    if (cost == null) {
      return List.of("No model changes.");
    }
    List<String> lines = new ArrayList<>();
    for (Status status : Status.values()) {
      List<Line> models =
          explanation.models().stream()
              .filter(model -> model.status() == status)
              // Every descendant inherits a change of metadata, to no effect.
              .filter(model -> status != Status.INDIRECT || model.cost() != Cost.METADATA)
              .map(TreeReport::node)
              .toList();
      if (!models.isEmpty()) {
        lines.add(heading(status));
        draw(models, "", lines);
        lines.add("");
      }
    }
    if (!explanation.metrics().isEmpty()) {
      lines.add("Metrics");
      draw(explanation.metrics().stream().map(TreeReport::node).toList(), "", lines);
      lines.add("");
    }
    List<Explanation.Backfill> backfills = explanation.backfills();
    lines.add(backfills.isEmpty() ? "Nothing to backfill" : "Backfill, in order");
    IntStream.range(0, backfills.size())
        .forEach(
            at ->
                lines.add(
                    (at + 1)
                        + ". "
                        + backfills.get(at).model()
                        + ": "
                        + describe(backfills.get(at).work())));
    lines.add("");
    if (explanation.command() != null) {
      lines.addAll(List.of(explanation.command(), ""));
    }
    lines.add("Overall: " + cost.label());
    return lines;
  }

  private static String heading(Status status) {
    return switch (status) {
      case ADDED -> "Added";
      case REMOVED -> "Removed";
      case DIRECT -> "Directly modified";
      case INDIRECT -> "Indirectly modified";
    };
  }

  private static String describe(Explanation.Work work) {
    return switch (work) {
      case TABLE -> "the whole table";
      case ALL_INTERVALS -> "every interval since its start";
      case EARLIER_INTERVALS -> "the intervals before its old start";
      case ONE_LOAD -> "one more load into its table";
      case VIEW -> "the view is created";
      case AUDITS -> "its audits run";
    };
  }

  private static Line node(ModelChange model) {
    List<Line> children = new ArrayList<>();
    model.losses().forEach(loss -> children.add(new Line(loss)));
    model.columns().forEach(column -> children.add(new Line(label(column), felt(column.feltBy()))));
    model.details().forEach(detail -> children.add(new Line(detail)));
    children.addAll(felt(model.feltBy()));
    String record = model.record();
    return new Line(
        model.model()
            + (record == null ? "" : " (" + Identifiers.simpleName(record) + ")")
            + ": "
            + model.cost().label()
            + (model.status() == Status.INDIRECT && !model.through().isEmpty()
                ? ", through " + String.join(", ", model.through())
                : "")
            + (model.forwardOnly() && model.losses().isEmpty() ? "; keeps its table" : ""),
        children);
  }

  private static Line node(Explanation.MetricChange metric) {
    String what =
        switch (metric.status()) {
          case ADDED -> "added";
          case REMOVED -> "removed";
          case DIRECT -> "changed";
          case INDIRECT -> "changed through " + String.join(", ", metric.through());
        };
    return new Line(
        metric.metric() + " " + what + ": " + metric.cost().label(),
        metric.details().stream().map(Line::new).toList());
  }

  private static String label(ColumnChange column) {
    String what =
        switch (column.change()) {
          case ADDED -> "added as " + column.to();
          case REMOVED -> "removed";
          case RENAMED -> "renamed from " + column.from();
          case RETYPED -> "retyped from " + column.from() + " to " + column.to();
          case EXPRESSION -> "computed differently";
          case MOVED -> "moved";
          case DESCRIPTION -> "described differently";
        };
    return column.column() + " " + what + ": " + column.cost().label();
  }

  private static List<Line> felt(List<String> columns) {
    Stream<String> shown = columns.stream().limit(MAX_FELT).map(column -> "felt by " + column);
    Stream<String> rest =
        columns.size() > MAX_FELT
            ? Stream.of("and " + (columns.size() - MAX_FELT) + " more; --json lists all")
            : Stream.empty();
    return Stream.concat(shown, rest).map(Line::new).toList();
  }

  private static void draw(List<Line> nodes, String indent, List<String> lines) {
    for (int at = 0; at < nodes.size(); at++) {
      boolean last = at == nodes.size() - 1;
      lines.add(indent + (last ? "└── " : "├── ") + nodes.get(at).label());
      draw(nodes.get(at).children(), indent + (last ? "    " : "│   "), lines);
    }
  }
}
