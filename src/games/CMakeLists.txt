faden_module(games USES grid)
