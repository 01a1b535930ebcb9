package dev.grainline.processor.format;

import dev.grainline.Dialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.model.Relation;
import java.util.Optional;

/**
 * What a compilation leaves beside each record's class file, for other projects to build on. It
 * cannot go under META-INF: in a jar, javac finds only folders that could be packages.
 *
 * @param inventoryPackage where the project's {@link Inventory} lies
 */
public record Descriptor(Dialect dialect, String inventoryPackage, Relation relation) {
  /** Its name in the record's package. */
  public static String fileName(String record) {
    return Identifiers.ascii(record) + ".grainline.json";
  }

  public String toJson() {
    return Sealed.write(DescriptorV2.of(this), 2);
  }

  /** Empty if the text is damaged or of another format. */
  public static Optional<Descriptor> parse(String json) {
    return Sealed.open(json)
        .flatMap(
            envelope ->
                envelope
                    .as(2, DescriptorV2.class)
                    .or(() -> envelope.as(1, DescriptorV1.class).map(DescriptorV1::upgraded)))
        .flatMap(stored -> Json.attempt(stored::read));
  }
}
