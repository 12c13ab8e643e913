WHY_MISSING = "not built"
