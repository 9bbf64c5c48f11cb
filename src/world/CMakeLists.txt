faden_module(world USES grid)
