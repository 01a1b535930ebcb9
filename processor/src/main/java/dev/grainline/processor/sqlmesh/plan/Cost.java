package dev.grainline.processor.sqlmesh.plan;

import com.google.gson.annotations.SerializedName;

/** The class of a change, cheapest first. */
public enum Cost {
  @SerializedName("metadata")
  METADATA("metadata"),
  @SerializedName("non-breaking")
  NON_BREAKING("non-breaking"),
  @SerializedName("breaking")
  BREAKING("breaking"),
  @SerializedName("loses-history")
  LOSES_HISTORY("loses history");

  private final String label;

  Cost(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
