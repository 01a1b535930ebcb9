package com.acme.shop;

import dev.grainline.Source;

/** The CRM's present view of each customer; it keeps no history. */
@Source("bronze.crm__customers")
record CrmCustomer(String id, String email, String segment, String country, String updatedAt) {}
