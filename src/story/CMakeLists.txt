find_package(Threads REQUIRED)
faden_module(story USES check host load shell LIBRARIES Threads::Threads)
