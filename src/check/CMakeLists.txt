faden_module(check USES words)
