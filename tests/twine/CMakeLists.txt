faden_script_test(twine_play play_test.py)
faden_script_test(twine_check check_test.py)
faden_script_test(twine_files files_test.py)
faden_script_test(twine_model model_test.py)
