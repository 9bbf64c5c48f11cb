faden_test(story USES story)
faden_manual_example(story_example library.md)
