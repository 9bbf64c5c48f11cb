faden_module(scott USES world)
