package com.acme.courts.serving;

import com.acme.courts.foundation.Sport;
import dev.grainline.Decimal;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Query;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * The free slot with the lowest hourly price, for each city and sport.
 *
 * @param offers how many free, priced slots it was chosen from
 */
@Mart
@Query(
    """
    WITH offer AS (
      SELECT
        v.city,
        c.sport,
        v.name AS venue,
        s.court_id,
        s.starts_at,
        CAST(s.price * 60 / s.minutes AS DECIMAL(12, 2)) AS hourly_price
      FROM foundation.fct_slot AS s
      JOIN foundation.dim_venue AS v ON v.venue_key = s.venue_key
      JOIN foundation.dim_court AS c ON c.venue_id = s.venue_id AND c.court_id = s.court_id
      WHERE s.availability = 'free' AND s.price IS NOT NULL
    ),
    ranked AS (
      SELECT
        *,
        COUNT(*) OVER (PARTITION BY city, sport) AS offers,
        ROW_NUMBER() OVER (
          PARTITION BY city, sport ORDER BY hourly_price, starts_at, venue, court_id
        ) AS place
      FROM offer
    )
    SELECT city, sport, venue, court_id, starts_at, hourly_price, offers
    FROM ranked
    WHERE place = 1
    """)
public record BestOffer(
    @Grain String city,
    @Grain Sport sport,
    String venue,
    String courtId,
    Instant startsAt,
    @Decimal(precision = 12, scale = 2) BigDecimal hourlyPrice,
    long offers) {}
