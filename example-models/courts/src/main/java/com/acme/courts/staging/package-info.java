/** One model per file: cast, cleaned, unnested and deduplicated, and nothing more. */
@Schema(value = "staging", prefix = "stg_", layer = Layer.STAGING)
package com.acme.courts.staging;

import dev.grainline.Layer;
import dev.grainline.Schema;
