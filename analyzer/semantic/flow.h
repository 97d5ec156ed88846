#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "analyzer/semantic/knowledge.h"

// Where values go, as a graph that is built for each file and solved for the whole project.
// What a place may hold travels forwards along the edges; what it is used for, backwards.
//
// Approximations: calls are not told apart by their caller; the items of a container share one
// place, unless a function's tuple is unpacked at once; and attributes, constant keys and
// command-line options of one name share one place, unless the object's class is known.

namespace att {

/// A place that holds a value. It is a hash of names, so files agree on it without talking.
using Cell = std::uint64_t;
inline constexpr Cell kNoCell = 0;

Cell cellNamed(std::initializer_list<std::string_view> parts, std::uint32_t number = 0);

/// Marks a place that no other file can name, and that so needs no name once its file is done.
inline constexpr Cell kLocalCell = Cell{1} << 63;

/// Reading and writing an attribute, key or option of an object whose class is not known.
inline Cell fieldRead(std::string_view name) { return cellNamed({"read", name}); }
inline Cell fieldWrite(std::string_view name) { return cellNamed({"write", name}); }

/// What a launcher passes after `--name` or `-n`.
inline Cell commandLineFlag(std::string_view name) { return cellNamed({"flag", name}); }

using FlowBits = std::uint16_t;

/// What is true of all the names of a dialect that meet. Each bit is both held and used, so it
/// travels both ways, and across comparisons.
namespace meets {
inline constexpr FlowBits kNpuName = 1 << 12;     // One of them already names the NPU, in code.
inline constexpr FlowBits kNpuSetting = 1 << 13;  // The same in a config file or launcher.
inline constexpr FlowBits kUpperCase = 1 << 14;   // One goes through `upper()`.
inline constexpr FlowBits kDialectName = 1 << 15;
inline constexpr FlowBits kAll = kNpuName | kNpuSetting | kUpperCase | kDialectName;
}  // namespace meets

namespace holds {
inline constexpr FlowBits kInteger = 1 << 0;
inline constexpr FlowBits kText = 1 << 1;
inline constexpr FlowBits kNone = 1 << 2;
inline constexpr FlowBits kDevice = 1 << 3;  // A torch.device.
inline constexpr FlowBits kOther = 1 << 4;   // Anything that is not followed.
inline constexpr FlowBits kTypes = kInteger | kText | kNone | kDevice | kOther;
inline constexpr FlowBits kMapping = 1 << 5;
inline constexpr FlowBits kDeviceName = 1 << 6;
inline constexpr FlowBits kBackendName = 1 << 7;
inline constexpr FlowBits kDeviceKeys = 1 << 8;  // A mapping whose keys are device names.
inline constexpr FlowBits kBackendKeys = 1 << 9;
inline constexpr FlowBits kRewrittenText = 1 << 10;  // A CUDA name that the rewrite changes.

inline constexpr FlowBits kSetting = 1 << 11;  // A CUDA name from a config file or launcher.

inline FlowBits nameOf(Domain domain) {
  return domain == Domain::Device ? kDeviceName : kBackendName;
}
inline FlowBits keysOf(Domain domain) {
  return domain == Domain::Device ? kDeviceKeys : kBackendKeys;
}
}  // namespace holds

namespace used {
inline constexpr FlowBits kAsDevice = 1 << 0;
inline constexpr FlowBits kAsBackend = 1 << 1;
inline constexpr FlowBits kByDeviceKey = 1 << 2;  // A mapping that is searched for a device name.
inline constexpr FlowBits kByBackendKey = 1 << 3;
inline constexpr FlowBits kCalled = 1 << 4;
inline constexpr FlowBits kOutOfSight = 1 << 5;  // Handed to code that is not understood.
inline constexpr FlowBits kAsText = 1 << 6;      // As a message, path, key or plain choice.
inline constexpr FlowBits kByOtherRuntime = 1 << 7;
inline constexpr FlowBits kInDeviceTest = 1 << 8;  // Compared with a name that the rewrite changes.
inline constexpr FlowBits kAtPosition = 1 << 9;    // Given to an API, not only compared.
inline constexpr FlowBits kBeyondShim = 1 << 10;   // Somewhere that transfer_to_npu does not patch.
inline constexpr FlowBits kAsInput = 1 << 11;      // Read at a place where code can translate it.

inline FlowBits as(Domain domain) { return domain == Domain::Device ? kAsDevice : kAsBackend; }
inline FlowBits anywhereAs(Domain domain) { return as(domain) | kAtPosition | kBeyondShim; }
inline FlowBits byKey(Domain domain) {
  return domain == Domain::Device ? kByDeviceKey : kByBackendKey;
}
}  // namespace used

struct FlowGraph {
  enum class Link : std::uint8_t {
    Copy,
    Text,     // Formatted or translated, so that only text arrives.
    Key,      // From a key to its mapping.
    Element,  // From a container to an item taken out of it.
    Iterate,  // The same, where a mapping gives its keys.
    // These carry nothing by themselves; they join both sides once either is known.
    Equal,
    Contains,  // `from in to`
    Lookup,    // `to[from]`
    Guards,    // `if x == from: f(to)`. Only what `from` meets arrives.
    Echoes,    // `to if x == from else y`. If nothing else uses `to`, it changes with `from`.
  };
  struct Edge {
    Cell from;
    Cell to;
    Link link;
  };
  struct Seed {
    Cell cell;
    FlowBits holds = 0;
    FlowBits uses = 0;
  };
  /// Text that reads like one of CUDA's names.
  struct Literal {
    Cell cell;
    Domain domain;
  };

  std::vector<Edge> edges;
  std::vector<Seed> seeds;
  std::vector<Literal> literals;
};

}  // namespace att
