faden_script_test(new test_new.py)
faden_script_test(outputs test_outputs.py)
faden_script_test(interface test_interface.py)
