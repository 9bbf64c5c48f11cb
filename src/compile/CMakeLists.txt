faden_module(compile USES world)
