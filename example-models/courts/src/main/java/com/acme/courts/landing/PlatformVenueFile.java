package com.acme.courts.landing;

import dev.grainline.Column;
import dev.grainline.FileSource;
import java.util.List;

/** The booking platform's exports. A venue is in every export since it joined. */
@FileSource("@{LANDING_DIR}/venues/*.json")
public record PlatformVenueFile(
    String id,
    String name,
    Address address,
    List<Resource> resources,
    @Column("exportedAt") String exportedAt) {
  /** Where a venue is. */
  public record Address(String city, String postcode) {}

  /** A court. */
  public record Resource(String id, String sport, String indoor) {}
}
