/** Every flight that left New York City in 2013, from the nycflights13 data set (CC0). */
@Project(name = "flights", start = "2013-01-01", variables = "DATA_DIR=../data")
package com.acme.flights;

import dev.grainline.Project;
