package com.acme.bikes;

import dev.grainline.Grain;
import dev.grainline.Source;

/** The riders as the app has them today. */
@Source("raw.riders")
record AppRider(@Grain int id, String plan, String email) {}
