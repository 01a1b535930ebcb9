/** The sales team's project. Its public records are what other projects may build on. */
@Project(name = "crm", schemaPrefix = "crm_", start = "2024-01-01")
package com.acme.crm;

import dev.grainline.Project;
