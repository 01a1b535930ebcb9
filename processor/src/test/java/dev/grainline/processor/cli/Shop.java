package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small project for the commands to work on. */
final class Shop {
  static final String PAYMENT_SQL = "models/silver/payment.sql";

  private Shop() {}

  /** Writes the sources and returns their paths. */
  static List<Path> writeTo(Path root) throws IOException {
    return List.of(
        put(
            root,
            "shop/package-info.java",
            """
            @dev.grainline.Project(name = "shop", start = "2024-01-01")
            package shop;
            """),
        put(
            root,
            "shop/RawPayment.java",
            """
            package shop;

            @dev.grainline.Source("bronze.payments")
            record RawPayment(String id, String invoiceId, String amount, String issuedAt) {}
            """),
        put(
            root,
            "shop/Payment.java",
            """
            package shop;

            import dev.grainline.*;
            import java.math.BigDecimal;

            /** One row per payment, in €. */
            @Entity(from = RawPayment.class)
            @Scd2
            record Payment(
                @Grain @From("id") String paymentId,
                @Min("0.5") @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
            """),
        put(
            root,
            "shop/Invoice.java",
            """
            package shop;

            import dev.grainline.*;
            import java.time.Instant;

            @Entity(from = RawPayment.class, where = "invoice_id IS NOT NULL")
            @IncrementalByTime("issuedAt")
            @Scheduled(start = "2024-03-01T00:30:00+02:00")
            record Invoice(@Grain String invoiceId, Instant issuedAt) {}
            """));
  }

  static void edit(Path file, String from, String to) throws IOException {
    String text = Files.readString(file);
    assertThat(text).contains(from);
    Files.writeString(file, text.replace(from, to));
  }
}
