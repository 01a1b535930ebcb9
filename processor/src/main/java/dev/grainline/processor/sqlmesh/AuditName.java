package dev.grainline.processor.sqlmesh;

import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rule;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The names of a rule's audit.
 *
 * @param global SQLMesh's, which must be unique in the whole warehouse
 */
public record AuditName(String global, String path) {
  private static final int LONGEST = 200;
  private static final Pattern UNSAFE = Pattern.compile("[^a-z0-9_]|^(?=[0-9])");

  public static AuditName of(Model model, Rule rule) {
    // Only sources may have one name in two catalogs.
    List<String> parts =
        (model.relation().isForeign() ? model.name() : model.name().withoutCatalog()).parts();
    String schema = plain(String.join(".", parts.subList(0, parts.size() - 1)));
    String local = plain(model.name().table() + "_" + rule.name());
    return new AuditName(
        schema + "_" + local, "audits/" + FileNames.portable(schema) + "/" + local + ".sql");
  }

  /** A name that every file system takes, and that still tells different texts apart. */
  private static String plain(String text) {
    String lower = text.toLowerCase(Locale.ROOT).replace('.', '_');
    String safe = UNSAFE.matcher(lower).replaceAll("_");
    return safe.equals(lower) && safe.length() <= LONGEST
        ? safe
        : safe.substring(0, Math.min(safe.length(), LONGEST))
            + "_"
            + Integer.toHexString(lower.hashCode());
  }
}
