#pragma once

#include <map>
#include <string>

#include "analyzer/source/disk.h"

namespace att::openi {

/// The texts of a config by their keys, as in ".data.root". The items of a list share its key.
using ConfigValues = std::multimap<std::string, std::string>;

/// Reads YAML, JSON or TOML. Empty for any other file, and for one that is missing or invalid.
ConfigValues readConfigValues(const fs::path& file, const Disk& disk);

/// Reads a file of configparser, whatever its name. Keys are there as written and in lower case.
ConfigValues readIniValues(const fs::path& file, const Disk& disk);

}  // namespace att::openi
