from tests.present.calculators.conftest import sample

__all__ = ["sample"]
