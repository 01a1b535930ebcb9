package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.grainline.Dialect;
import dev.grainline.processor.compile.Fuzz;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.sync.ProjectFolder;
import dev.grainline.processor.sync.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checked-in files and a jar's descriptors can hold anything. */
class CheckedInFuzzTest {
  private static final String SQL =
      "( ) ( ) [ ] , , ; . ' \" -- /* SELECT FROM AS WITH LEFT JOIN CAST MODEL name kind unique_key"
          + " silver.order \"query\" * 1 <<<<<<< =======";
  private static final String JSON =
      "{ } [ ] , : \" null 0 -1 1e999 2 true \"x\" {} [] [null] \"../x\" \\u0000 <<<<<<< =======";
  private static final List<String> VALUES =
      List.of(
          "null",
          "0",
          "1e999",
          "true",
          "\"\"",
          "\"a.\"",
          "\"SCD_TYPE_2\"",
          "[]",
          "[null]",
          "[\"\"]",
          "[[]]",
          "{}",
          "{\"a\": null}");

  private static Output shop;
  private final Fuzz fuzz = new Fuzz();

  @BeforeAll
  static void compile() {
    shop =
        Sample.compile(
                """
                @Mart(from = Order.class) record Orders(@Grain String orderId, Customer customer) {}
                @Entity @IncrementalByKey @Query("WITH o AS (SELECT order_id, status FROM silver.order) SELECT upper(o.order_id) AS id, status FROM o")
                record Latest(@Grain String id, @Length(max = 9) String status) {}
                """)
            .clean();
  }

  @Test
  void anyTextIsSyntax() {
    List<String> texts = new ArrayList<>(fuzz.many(3000, () -> fuzz.text(SQL, 25, " ")));
    Stream.of("(", ")", "(SELECT ", "SELECT (", "a AS (SELECT a.x AS x), ")
        .forEach(piece -> texts.add(piece.repeat(5000)));
    texts.add(steps(2000, "s%d.x"));
    texts.add(steps(100, "s%1$d.x + s%1$d.x + s%1$d.x + s%1$d.x"));

    Fuzz.forAll(
        texts,
        text -> {
          List<Syntax> query = Syntax.parse(text);
          List<Syntax> commented = Syntax.parse(" /* again */ " + text);
          assertThat(Additions.only(query, commented)).isTrue();
          assertThat(new QueryParts(commented).rows()).isEqualTo(new QueryParts(query).rows());
        });
  }

  @Test
  void anotherFilterIsOtherRows() {
    Fuzz.forAll(
        fuzz.many(1000, () -> fuzz.text(SQL, 25, " ")),
        rest -> {
          List<Syntax> before = Syntax.parse("SELECT t.a AS a FROM s.t WHERE t.a > 1 AND " + rest);
          List<Syntax> after = Syntax.parse("SELECT t.a AS a FROM s.t WHERE t.a > 2 AND " + rest);
          assertThat(Additions.only(before, after)).isFalse();
          assertThat(new QueryParts(after).rows()).isNotEqualTo(new QueryParts(before).rows());
        });
  }

  /** Each step computes its column from that of the one before. */
  private static String steps(int count, String expression) {
    return IntStream.range(0, count)
        .mapToObj(
            at ->
                "s%d AS (SELECT %s AS x FROM s%d)".formatted(at + 1, expression.formatted(at), at))
        .collect(joining(", ", "WITH ", " SELECT s" + count + ".x AS x FROM s" + count));
  }

  @Test
  void aDamagedModelIsExplained() {
    List<String> paths = shop.files().keySet().stream().filter(path -> path.contains("/")).toList();

    Fuzz.forAll(
        fuzz.many(
            400,
            () -> {
              String path = fuzz.pick(paths);
              return Map.entry(path, fuzz.mutated(fuzz.mutated(shop.files().get(path), SQL), SQL));
            }),
        file ->
            assertThat(explain(file.getKey(), file.getValue()).models().size())
                .isAtMost(paths.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {Manifest.PATH, "grainline.d/silver/latest.json"})
  void aDamagedManifestIsRefusedOrExplained(String path, @TempDir Path root) throws Exception {
    ProjectFolder folder = new ProjectFolder(root);
    folder.write(shop.files(), false);

    Fuzz.forAll(
        damaged(shop.files().get(path), 200),
        manifest -> {
          Files.write(root.resolve(path), manifest.getBytes(UTF_8));
          try {
            assertThat(
                    folder.compare(shop.files()).stream()
                        .filter(change -> !change.isManifest())
                        .toList())
                .isEmpty();
          } catch (Refusal refusal) {
            assertThat(refusal)
                .hasMessageThat()
                .containsMatch("(?s)" + path + " .*`grainline write");
          }
          assertThat(explain(path, manifest).backfills()).isEmpty();
        });
  }

  @Test
  void aDamagedDescriptorIsNeverMisread() {
    Descriptor descriptor =
        new Descriptor(
            Dialect.DUCKDB,
            "shop",
            shop.warehouse().models().stream()
                .filter(model -> model.name().table().equals("mart_orders"))
                .findFirst()
                .orElseThrow()
                .relation());
    Inventory inventory =
        new Inventory(
            shop.warehouse().models().stream()
                .map(model -> new OwnedTable(model.name(), "shop", model.relation().record()))
                .toList());
    assertThat(Descriptor.parse(descriptor.toJson())).hasValue(descriptor);
    assertThat(Inventory.parse(inventory.toJson())).hasValue(inventory);

    Fuzz.forAll(
        damaged(descriptor.toJson(), 500),
        json -> assertThat(Descriptor.parse(json).orElse(descriptor)).isEqualTo(descriptor));
    Fuzz.forAll(
        damaged(inventory.toJson(), 200),
        json -> assertThat(Inventory.parse(json).orElse(inventory)).isEqualTo(inventory));
  }

  /** Broken as text, or valid JSON with one value of another shape. */
  private List<String> damaged(String json, int count) {
    List<String> texts =
        new ArrayList<>(List.of("", "null", "[".repeat(100_000), "{\"content\":".repeat(50_000)));
    texts.addAll(fuzz.many(count, () -> fuzz.mutated(json, JSON)));
    texts.addAll(fuzz.many(count, () -> reshaped(JsonParser.parseString(json), true).toString()));
    return texts;
  }

  private JsonElement reshaped(JsonElement json, boolean top) {
    boolean descend = top || fuzz.below(6) > 0;
    if (descend && json instanceof JsonObject object && !object.isEmpty()) {
      String key =
          object.has("columns") && fuzz.below(4) > 0
              ? "columns"
              : fuzz.pick(List.copyOf(object.keySet()));
      object.add(key, reshaped(object.get(key), false));
    } else if (descend && json instanceof JsonArray array && !array.isEmpty()) {
      int at = fuzz.below(array.size());
      array.set(at, reshaped(array.get(at), false));
    } else {
      return JsonParser.parseString(fuzz.pick(VALUES));
    }
    return json;
  }

  private static Explanation explain(String path, String text) {
    SortedMap<String, String> files = new TreeMap<>(shop.files());
    files.put(path, text);
    Explanation explanation = Explainer.explain(new CheckedIn(files), shop);
    assertThat(TreeReport.lines(explanation)).isNotEmpty();
    return explanation;
  }
}
