"""Self-contained HTML pages, made from evidence alone."""

from tickproof.report.matrix import Cell, Matrix, Row, write_matrix
from tickproof.report.run import Assessment, Driver, write_report

__all__ = ["Assessment", "Cell", "Driver", "Matrix", "Row", "write_matrix", "write_report"]
