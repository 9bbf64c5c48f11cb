faden_module(compile USES world)
faden_define_languages(faden_compile)
