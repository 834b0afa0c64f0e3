"""What is handed over: the clustered table, the centres, the report and the solution."""
