/** The files, as their providers send them. */
package com.acme.courts.landing;
