package dev.grainline.processor.model;

import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a model passes on to its target without affecting its columns.
 *
 * @param cron as declared, like {@code start}; {@code schedule} has what holds
 * @param kindSettings the properties that go inside the kind's brackets
 * @param start a date or a timestamp with an offset, as is {@code end}
 * @param indexes column names, as are the {@code partitions}
 */
public record Options(
    @Nullable String cron,
    @Nullable String start,
    @Nullable String end,
    Schedule schedule,
    List<String> tags,
    @Nullable String owner,
    List<UserSql> before,
    List<UserSql> after,
    SortedMap<String, String> properties,
    SortedMap<String, String> kindSettings,
    List<List<String>> indexes,
    List<String> partitions) {}
