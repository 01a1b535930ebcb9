/** What the app and the dashboards read. */
@Schema(value = "serving", layer = Layer.SERVING)
package com.acme.courts.serving;

import dev.grainline.Layer;
import dev.grainline.Schema;
