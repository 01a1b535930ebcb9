package com.acme.carpool;

/** The JSON document that an operator sends with each journey. */
record Trip(String operator, Integer meters, Integer passengers) {}
