faden_module(words USES engine)
file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*.txt)
faden_embed(faden_words language_files ${languages})
