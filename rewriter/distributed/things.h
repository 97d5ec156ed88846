#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "analyzer/base/sorted_set.h"
#include "rewriter/distributed/program.h"

// What a traced program's expressions stand for.

namespace att::distributed {

using ThingId = std::uint32_t;
using Things = std::set<ThingId>;
/// Tells apart the times that one place runs: by the calls that led there and the literal lists
/// that loops walk.
using ContextId = std::uint32_t;

/// Something that a value was computed from.
struct Trace {
  enum class Of : std::uint8_t {
    Batch,       // A batch of the loader `id`.
    Item,        // What the loop `id` yields, or data indexed by its counter.
    Counter,     // The counter of the loop `id`.
    Output,      // The forward pass `id`, with its gradient.
    Detached,    // The same without it.
    Parameters,  // The parameters of the thing `id`.
    Use,         // The thing `id`, used in another way than by calling it.
    Random,      // A draw inside a loop.
    Decision,    // A test of a batch or an output.
    Files,       // Whether a file exists.
    Watched,     // The value `id` of a Watcher.
  };
  Of of;
  std::uint32_t id = 0;

  auto operator<=>(const Trace&) const = default;
};
using Traces = SortedSet<Trace>;

/// The ids of the traces of one sort.
std::set<std::uint32_t> idsOf(const Traces& traces, Trace::Of of);
bool hasAny(const Traces& traces, std::initializer_list<Trace::Of> sorts);
Traces withoutGradients(const Traces& traces);

/// All that a variable or expression may hold.
struct Holding {
  Things things;
  Traces traces;
  std::optional<std::string> constant;  // As Python would spell it.

  /// Adds the other's things and traces. The constant stays only if both have it.
  void join(const Holding& other);
};

using Variables = std::map<std::string, Holding, std::less<>>;

struct Frame {
  Place definition;  // A function, or the root of a file.
  Frame* outer = nullptr;
  Variables variables;
  std::optional<Holding> result;
  std::optional<Holding> yielded;
};

struct Thing {
  enum class Sort : std::uint8_t {
    Api,      // A name outside the project.
    Outside,  // What calling one gave.
    Member,   // Of an outside thing.
    Package,  // Of the project, like the next four.
    Function,
    Class,
    Instance,
    Super,
    Container,
  };
  Sort sort;
  Place made;
  std::string name;              // Of an Api, or the one that made an Outside; of a Member.
  Frame* frame = nullptr;        // Around a Function or Class; of a Package.
  std::optional<ThingId> owner;  // Of a Member or a bound method; behind a Super.
  Things classes;                // The bases of a Class; the class of an Instance or Super.
  Variables fields;
  Holding items;  // Of a Container, under unknown keys; the arguments that made another thing.
  bool isNetwork = false;  // A layer, model or parameter.
  bool isLoader = false;
  /// The calls that gave a loader, from the innermost, each with its caller's constants.
  std::vector<std::pair<Place, std::map<std::string, std::string>>> births;
};

class Heap {
 public:
  /// One thing for each place, context and `detail`, however often the place is traced.
  ThingId make(Thing thing, ContextId context, std::uint32_t detail = 0);
  Thing& operator[](ThingId id) { return things_[id]; }
  const Thing& operator[](ThingId id) const { return things_[id]; }
  [[nodiscard]] std::size_t size() const { return things_.size(); }

  /// Its own traces, and those of everything in its containers.
  [[nodiscard]] Traces tracesIn(const Holding& holding) const;
  /// Its things, with containers replaced by their contents.
  [[nodiscard]] Things thingsIn(const Holding& holding) const;
  /// The network and the networks that it is made of.
  [[nodiscard]] Things partsOf(ThingId network) const;
  /// True if `part` is the network, one of its parts, or a member of one.
  [[nodiscard]] bool isWithin(ThingId part, ThingId network) const;
  /// The networks whose parameters an optimiser was given.
  [[nodiscard]] Things optimisedBy(ThingId optimiser) const;

 private:
  [[nodiscard]] Holding flattened(const Holding& holding) const;

  std::deque<Thing> things_;
  std::map<std::tuple<Thing::Sort, Place, std::string, ContextId, std::uint32_t>, ThingId> ids_;
};

}  // namespace att::distributed
