#pragma once

#include <map>
#include <set>
#include <vector>

#include "rewriter/distributed/run_log.h"
#include "rewriter/openi/conventions.h"
#include "rewriter/openi/path_text.h"

namespace att::openi {

using distributed::Level;
using distributed::Levels;
using distributed::Place;
using distributed::Program;
using distributed::ProgramFile;

using PathId = std::uint32_t;
using PathIds = std::set<PathId>;
inline constexpr PathId kNoPath = UINT32_MAX;

/// The string that an expression is known to be, or "".
inline std::string literalAt(Place place) {
  return std::string(place ? place.model().valueOf(place.node).exactString().value_or("") : "");
}

/// What a path is to the job. The first four are also functions of the helper module.
enum class Purpose : std::uint8_t {
  Dataset,
  Weights,
  Output,
  Scratch,  // In /cache, and managed by the script itself.
  Left,     // It is right as it is.
  None,     // Nothing tells.
};
inline constexpr std::array<std::string_view, 4> kMoverNames{"dataset", "weights", "output",
                                                             "scratch"};

/// A value that the trace follows: a path, or something that paths come from or lead to.
struct PathValue {
  enum class Sort : std::uint8_t {
    Path,
    Anchor,    // The script's own file or a folder around it. It stays where it is.
    Handle,    // An open file or its contents. The text is its path, if any.
    Options,   // What a parser gives.
    Config,    // A config or a part of it. The text is the file, a newline and the keys so far.
    Spread,    // One of the last two under `**`: a parameter gets the setting of its name.
    Context,   // What c2net's `prepare` gives.
    Loaded,    // What a file held. `parent` is the index of the use.
    Leftover,  // Arguments that the script did not parse.
  };
  Place place;  // The expression that makes it.
  std::string text;
  std::string option;       // The destination of the option that it is, if it is one.
  PathId parent = kNoPath;  // The path that it starts with.
  std::uint32_t depth = 0;
  Sort sort = Sort::Path;
  Purpose movedAs = Purpose::None;  // By the helper, here or in a parent.
  bool isAlsoText = false;          // Compared, or a later part of another path.
};

struct ScriptOption {
  Place call;
  std::string flag;      // Without dashes for a positional one.
  std::string fallback;  // The default, or "".
  bool isRequired = false;
  bool isText = true;  // Not a number or a switch.
};

/// When and under which conditions a call runs.
struct Moment {
  Levels levels;
  std::uint32_t time = 0;
  bool isDeferred = false;  // In a method that a framework calls at some later time.

  [[nodiscard]] bool isConditional() const {
    return std::ranges::count(levels, Level::Sort::Branch, &Level::sort) > 0;
  }
};

struct PathUse {
  Place call;
  Place argument;
  PathIds paths;  // Empty if the path could not be followed.
  Moment moment;
  Access access = Access::Unknown;
  Purpose contents = Purpose::None;  // What is done with what it reads.
  bool downloads = false;
};

/// A copy to or from the platform's store.
struct Transfer {
  Place call;
  std::string function;
  PathIds sources;
  PathIds targets;
  Moment moment;
  std::vector<Place> switches;  // The tests of options that it depends on.
  bool isUpload = false;
};

/// What a script does with paths and with the platform when it is run.
struct JobLog {
  distributed::RunLog run;
  std::vector<PathValue> values;
  std::vector<PathUse> uses;
  std::vector<Transfer> transfers;

  std::map<std::string, ScriptOption> options;  // By destination.
  std::map<std::string, Place> argumentsRead;   // The platform's, where each is first read.
  std::set<Place> parses;                       // Of the command line.
  std::set<Place> strictParses;
  std::set<Place>
      open;  // Expressions that hold a path at one time, and something unknown at another.
  std::map<Place, std::string> forwardedTo;  // Commands given leftovers, with their script.
  Place start;                               // The call of `openi_job.run`.

  bool hasOpenOptions = false;  // Some are declared in a way that cannot be read.
  bool takesPrefixes = true;
  bool usesStore = false;  // Calls moxing, OpenI's helpers or the SDK.
  bool usesSdk = false;
  bool shiftsFileCalls = false;
  bool runsCommands = false;
  bool hasUnseenTransfers = false;  // In code that the trace did not reach.

  [[nodiscard]] std::string pathOf(PathId id) const { return normalPath(values[id].text); }
  [[nodiscard]] bool calls(std::string_view function) const {
    return std::ranges::count(transfers, function, &Transfer::function) > 0;
  }
  [[nodiscard]] bool stages() const {
    return std::ranges::count(transfers, false, &Transfer::isUpload) > 0;
  }
  [[nodiscard]] bool trains() const {
    return !run.backwards.empty() || run.parallelCall || !run.obstacles.empty();
  }
  /// True if it uses the store, or declares an argument that only OpenI has.
  [[nodiscard]] bool showsConvention() const {
    return usesStore || start || options.contains("multi_data_url") ||
           options.contains("pretrain_url");
  }
};

/// A relative path is looked for beside the entry and in `root`.
JobLog traceJob(const Program& program, const ProgramFile& entry, const fs::path& root,
                const Disk& disk);

/// True for a file that is meant to be run.
bool isScript(const ProgramFile& file);

}  // namespace att::openi
