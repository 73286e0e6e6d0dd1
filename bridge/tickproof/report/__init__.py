"""Self-contained HTML pages, made from evidence alone."""

from tickproof.report.assessment import Assessment
from tickproof.report.matrix import Matrix, Row, write_matrix
from tickproof.report.run import write_report

__all__ = ["Assessment", "Matrix", "Row", "write_matrix", "write_report"]
