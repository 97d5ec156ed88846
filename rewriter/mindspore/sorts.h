#pragma once

#include <map>
#include <set>

#include "rewriter/distributed/program.h"
#include "rewriter/mindspore/mappings.h"

namespace att::mindspore {

using distributed::Place;
using distributed::Program;
using distributed::ProgramFile;

/// The torch API that a name or dotted name reaches through imports alone, or "".
std::string apiAt(Place place);
/// The same for the callee of a call.
std::string apiCalledAt(Place call);
/// The object of a call of `x.name(...)`.
inline Place receiverOf(Place call) { return call.child(Role::Callee).child(Role::Value); }
inline bool isStored(Place place) { return place && place.tree().has(place.node, Flag::Store); }
inline Role roleOf(Place place) { return place ? place.tree().role(place.node) : Role::None; }
std::vector<Place> bindingsOf(Place name);
/// What an assignment gives to this target, if that can be told.
Place valueGivenTo(Place target);

/// Tells tensors, layers and optimisers from their namesakes in other libraries. It goes further
/// than the Model, which must never guess: through the callers of a function, the stores to an
/// attribute and the way that a name is used. Where the evidence disagrees the sort is unknown.
class Sorts {
 public:
  explicit Sorts(const Program& program);

  [[nodiscard]] Sort of(Place expression) const;
  /// True if a class of the project defines a method of this name.
  [[nodiscard]] bool isOwnMethod(std::string_view name) const { return methods_.contains(name); }
  /// The same among the classes that are no layers.
  [[nodiscard]] bool isPlainMethod(std::string_view name) const { return plain_.contains(name); }
  /// True if some file has this attribute, or uses this API.
  [[nodiscard]] bool mentions(std::string_view name) const { return mentioned_.contains(name); }
  /// True if the file has `<expression>.member` somewhere.
  [[nodiscard]] bool isUsedWith(Place expression, std::string_view member) const;
  /// True if some layer has a `train` method that does more than set the mode.
  [[nodiscard]] bool hasTrainingLoopMethod() const { return hasTrainingLoopMethod_; }
  [[nodiscard]] bool hasStarImports() const { return hasStarImports_; }

  /// The values in the `return` statements of the project's function that a call runs.
  [[nodiscard]] std::vector<Place> returnedTo(Place call) const;

  /// True for a class that derives from a torch layer.
  [[nodiscard]] static bool isLayerClass(Place definition);

 private:
  void index(Place node);
  [[nodiscard]] Sort infer(Place expression) const;
  [[nodiscard]] Sort ofBinding(Place binding) const;
  [[nodiscard]] Sort ofParameter(Place parameter) const;
  [[nodiscard]] Sort ofAttribute(Place attribute) const;
  [[nodiscard]] Sort ofCall(Place call) const;
  [[nodiscard]] Sort ofMethodCall(Place call) const;
  [[nodiscard]] Sort ofResult(Place call, std::optional<std::size_t> position) const;
  [[nodiscard]] Sort ofElement(Place iterable, std::optional<std::size_t> position) const;
  [[nodiscard]] Sort byUse(Place expression) const;

  const Mappings& mappings_ = Mappings::builtIn();
  StringMap<Place> functions_;                // By their names in the project, like the next.
  StringMap<std::vector<Place>> calls_;       // A class's calls are those of its `__init__`.
  StringMap<std::vector<Place>> attributes_;  // The stores, by name.
  std::set<std::tuple<std::size_t, std::string_view, std::string_view>> uses_;
  StringSet methods_;
  StringSet plain_;
  StringSet mentioned_;
  mutable std::map<Place, Sort> known_;
  mutable int depth_ = 0;
  bool hasStarImports_ = false;
  bool hasTrainingLoopMethod_ = false;
};

}  // namespace att::mindspore
