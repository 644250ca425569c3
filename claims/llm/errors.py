"""How a call to a model can fail, in words for the owner."""

from claims.errors import MemorywebError


class ModelError(MemorywebError):
    """No call can be made for now, whatever it asks."""


class BudgetError(ModelError):
    """The call's worst case does not fit in what is left of the budget."""


class UnavailableError(ModelError):
    """The API was busy, failing or out of reach. Later it may not be."""


class RejectedError(ModelError):
    """The API turned down this request. Another may pass."""
