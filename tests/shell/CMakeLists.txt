faden_test(shell USES load shell)
faden_define_languages(shell_test)
