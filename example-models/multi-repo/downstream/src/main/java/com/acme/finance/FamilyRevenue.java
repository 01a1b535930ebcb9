package com.acme.finance;

import com.acme.crm.Plan;
import dev.grainline.Decimal;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Query;
import java.math.BigDecimal;

/** What each family of plans has earned, also those that have earned nothing. */
@Mart(from = Plan.class)
@Query(
    """
    SELECT p.family, COALESCE(SUM(i.amount), 0) AS revenue
    FROM crm_silver.plan AS p
    LEFT JOIN gold.mart_invoices AS i ON i.account_plan_id = p.plan_id
    GROUP BY p.family
    """)
record FamilyRevenue(
    @Grain String family, @Decimal(precision = 38, scale = 2) BigDecimal revenue) {}
