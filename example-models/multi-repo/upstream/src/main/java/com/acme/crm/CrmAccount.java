package com.acme.crm;

import dev.grainline.Source;

@Source("bronze.crm__accounts")
record CrmAccount(String id, String name, String planCode) {}
