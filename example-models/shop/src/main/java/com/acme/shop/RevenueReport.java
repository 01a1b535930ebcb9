package com.acme.shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/**
 * Prints the monthly revenue. Its argument is a JDBC URL, such as jdbc:duckdb:sqlmesh/db.duckdb.
 */
public final class RevenueReport {
  private RevenueReport() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      for (MonthlyRevenue row : MonthlyRevenueTable.list(connection)) {
        System.out.println(row.month() + " " + row.segment() + " " + row.revenue());
      }
    }
  }
}
