faden_module(grid USES base)
