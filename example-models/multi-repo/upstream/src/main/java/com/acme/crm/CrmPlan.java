package com.acme.crm;

import dev.grainline.Source;

@Source("bronze.crm__plans")
record CrmPlan(String code, String family, Integer seats) {}
