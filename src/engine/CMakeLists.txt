faden_module(engine USES world)
