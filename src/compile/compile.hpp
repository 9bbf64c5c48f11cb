#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "world/world.hpp"

namespace faden {

struct SourceIndex;

// A map that `from "file"` names.
struct MapRows {
  std::vector<std::string> rows;  // one character a tile
  grid::Grid walls;
  struct Object {
    std::string name;
    grid::Point at;
  };
  std::vector<Object> objects;
  std::vector<std::string> files;   // that the map refers to, such as an object's template
  std::vector<std::string> unread;  // why one of those could not be read
};

// How the compiler gets at what a story refers to. Paths are plain and inside the story's folder.
struct Resources {
  const Files* files = nullptr;
  std::function<Result<MapRows>(const std::string& path, const std::vector<std::string>& wall_layers)>
      read_map;
  std::string folder;  // put before those paths in messages; empty, or ending in "/"
};

// Compiles the bytes of a .faden file that has this name in its folder. Gives all errors, in file order.
// `index` is filled if it is given.
Result<World, Errors> compile(const std::string& name, std::string_view bytes,
                              const Resources& resources = {}, SourceIndex* index = nullptr);

}  // namespace faden
