/** The finance team's project, which builds on the sales team's jar. */
@Project(name = "finance", start = "2024-01-01")
package com.acme.finance;

import dev.grainline.Project;
