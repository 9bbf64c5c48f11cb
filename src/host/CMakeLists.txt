faden_module(host USES base)
