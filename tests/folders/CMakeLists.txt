faden_script_test(folders test_folders.py)
