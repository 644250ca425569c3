"""The store's plumbing: transactions, bulk writes, indexes and tombstones."""
