from tests.calculators.conftest import sample

__all__ = ["sample"]
