/** A register of shared car journeys, on PostgreSQL. */
@Project(name = "carpool", dialect = Dialect.POSTGRES, start = "2024-01-01T00:00:00+01:00")
@OwnedBy("mobility-data")
package com.acme.carpool;

import dev.grainline.Dialect;
import dev.grainline.OwnedBy;
import dev.grainline.Project;
