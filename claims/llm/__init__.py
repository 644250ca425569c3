"""Calls to a language model. Each attempt is reserved against the budget, and is in the ledger."""
