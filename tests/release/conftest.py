from tests.flows.conftest import den, descriptions, overrides

__all__ = ["den", "descriptions", "overrides"]
