faden_module(odds USES check)
