faden_test(grid USES grid import)
faden_script_test(grid_commands commands_test.py)
faden_manual_example(grid_example grids.md)
