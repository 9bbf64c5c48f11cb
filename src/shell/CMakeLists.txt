find_package(nlohmann_json REQUIRED)
faden_module(shell
  USES
    games
    words
  LIBRARIES
    nlohmann_json::nlohmann_json
)
file(GLOB labels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/screens/*.txt)
faden_embed(faden_shell label_files ${labels})
