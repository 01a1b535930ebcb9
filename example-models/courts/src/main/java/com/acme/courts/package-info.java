/** Sports venues and their bookable slots, from landing files, in three layers. */
@Project(name = "courts", start = "2024-03-01", variables = "LANDING_DIR=../landing")
package com.acme.courts;

import dev.grainline.Project;
