/** Dimensions and facts, in the business's own terms. */
@Schema(value = "foundation", layer = Layer.FOUNDATION)
package com.acme.courts.foundation;

import dev.grainline.Layer;
import dev.grainline.Schema;
