/** A bike rental, whose records give both a SQLMesh project and a dbt project. */
@Project(
    name = "bikes",
    start = "2024-03-01",
    variables = "LONG_RIDE=45",
    targets = {TargetTool.SQLMESH, TargetTool.DBT})
package com.acme.bikes;

import dev.grainline.Project;
import dev.grainline.TargetTool;
