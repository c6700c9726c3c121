"""The parts of the reports and charts."""
