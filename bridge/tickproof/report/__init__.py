"""Self-contained HTML pages, made from evidence alone."""

from tickproof.report.matrix import Cell, Matrix, Row, write_matrix
from tickproof.report.run import Assessment, write_report

__all__ = ["Assessment", "Cell", "Matrix", "Row", "write_matrix", "write_report"]
