faden_script_test(play test_play.py)
faden_script_test(play_terminal test_terminal.py)
faden_script_test(writing_loop test_writing_loop.py)
