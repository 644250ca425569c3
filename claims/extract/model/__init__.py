"""Extraction by a model. The rules read every turn first; the model's claims follow."""
