faden_test(save USES load shell)
faden_script_test(save_editions test_editions.py)
faden_script_test(save_kills test_kills.py)
