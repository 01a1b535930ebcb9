package dev.grainline.processor.metrics;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The facts of the law. A sale has items, and a stock is a balance. */
enum LawFact {
  SALE("Sale", "soldAt", "shop.region", "shop.open", "shop.size", "customer.segment", "status"),
  ITEM(
      "Item",
      "sale.soldAt",
      "shop.region",
      "shop.open",
      "shop.size",
      "customer.segment",
      "status",
      "product"),
  REFUND("Refund", "refundedAt", "shop.region", "shop.open", "shop.size", "customer.segment"),
  STOCK("Stock", "day", "shop.region", "shop.open", "shop.size", "sku", "state");

  static final List<String> ALL_DIMENSIONS =
      Stream.of(values()).flatMap(fact -> fact.dimensions.stream()).distinct().toList();

  final String table;
  final String time;
  final List<String> dimensions;

  LawFact(String table, String time, String... dimensions) {
    this.table = table;
    this.time = time;
    this.dimensions = List.of(dimensions);
  }

  String record() {
    return table + "Metrics";
  }

  static List<String> shared(Set<LawFact> facts) {
    return ALL_DIMENSIONS.stream()
        .filter(name -> facts.stream().allMatch(fact -> fact.dimensions.contains(name)))
        .toList();
  }

  /** A dimension is a path from one of the facts, so items alone go through their sale. */
  static String path(String dimension, Set<LawFact> facts) {
    return facts.equals(Set.of(ITEM)) && SALE.dimensions.contains(dimension)
        ? "sale." + dimension
        : dimension;
  }
}
