"""Sources, names, forgetting, import and export."""
