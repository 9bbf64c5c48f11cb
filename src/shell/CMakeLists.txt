faden_module(shell
  USES
    words
)
