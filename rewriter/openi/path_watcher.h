#pragma once

#include <functional>

#include "rewriter/distributed/watcher.h"
#include "rewriter/openi/config_values.h"
#include "rewriter/openi/job_log.h"

// The tracer carries values through variables, fields and calls. This says what each expression
// makes of them. A path's parent is only ever the path that it starts with, so moving a parent
// moves all its children. What is not understood gives no path at all.

namespace att::openi {

class PathWatcher final : public distributed::Watcher {
 public:
  PathWatcher(JobLog& log, std::vector<fs::path> folders, const Disk& disk)
      : log_(log), folders_(std::move(folders)), disk_(disk) {}

  void enter(Place call, Place definition, const Levels& levels) override;
  void see(Place expression, distributed::Holding& holding, const Levels& levels,
           const distributed::Heap& heap) override;

  [[nodiscard]] bool hasSeen(Place expression) const { return seen_.contains(expression); }

 private:
  using Sort = PathValue::Sort;
  /// Of a string that is put together: an expression, or else literal text.
  struct Piece {
    Place operand;
    std::string text;
  };
  struct Seen {
    PathIds values;  // With those in its containers.
    distributed::Things things;
    bool hasHeldPath = false;
    bool hasHeldOther = false;
  };

  /// The function that a call's level runs.
  struct Running {
    bool isHelper = false;  // Of OpenI's example module.
    bool isCallback = false;
  };
  struct PlaceHash {
    std::size_t operator()(Place place) const {
      return (place.file->number * 1000003) + place.node;
    }
  };

  // watch_expressions.cpp
  PathIds valuesOf(Place expression, const PathIds& carried);
  PathIds seeName(Place name, PathIds carried);
  PathIds seeMember(Place expression, Place object, std::string_view key, PathIds carried);
  PathIds seeSubscript(Place subscript, PathIds carried);
  PathIds seeOperator(Place operation, const PathIds& carried);
  PathIds seeString(Place string);
  PathIds formatted(Place place, Place format, const std::vector<Place>& arguments);
  /// As in `ROOT / "**" / name`, which looks among the project's files for one that it was told of.
  [[nodiscard]] bool searchesProject(const std::vector<Place>& parts) const;
  PathIds joined(Place place, const std::vector<Place>& parts);
  PathIds concatenated(Place place, const std::vector<Piece>& pieces, bool asFolders);
  void markAsText(Place operand);
  PathId make(PathValue value);
  PathIds root(Place place, std::string text, Sort sort = Sort::Path);
  /// For each path of `operand`, a child with the text that `change` gives.
  PathIds derived(Place place, Place operand,
                  const std::function<std::string(const std::string&)>& change);
  [[nodiscard]] PathIds at(Place operand) const;
  [[nodiscard]] PathIds at(Place operand, Sort sort) const;
  [[nodiscard]] PathIds pathsAt(Place operand) const;
  [[nodiscard]] bool holdsContainer(Place operand) const;

  // watch_settings.cpp
  std::optional<PathIds> seeParser(Place call, const std::string& api);
  void declareOption(Place call, bool isFlag);
  std::optional<PathIds> seeSettingsCall(Place call, const std::string& api,
                                         const PathIds& carried);
  PathIds settingOf(Place read, PathId settings, std::string_view key);
  PathIds optionValue(Place read, const std::string& name);
  PathIds configValue(Place read, const std::string& config, std::string_view key);
  PathIds decoratedParameter(Place name);
  std::optional<PathIds> seeIniCall(Place call, const std::string& api);
  /// Empty if the project has none at that path.
  [[nodiscard]] fs::path projectFile(const std::string& path) const;
  PathIds configAt(Place place, const std::string& path);

  // watch_calls.cpp
  PathIds seeCall(Place call, const distributed::Holding& holding, const PathIds& carried);
  [[nodiscard]] std::string apiOf(Place call, const distributed::Holding& holding) const;
  std::optional<PathIds> seePathCall(Place call, const std::string& api);
  std::optional<PathIds> seeHelper(Place call, std::string_view function);
  std::optional<PathIds> seeStoreCall(Place call, const std::string& api);
  void noteTransfer(Place call, std::string_view function, PathIds sources, PathIds targets);
  PathIds noteUses(Place call, const std::string& api);
  PathIds noteUse(Place call, Place argument, Access access);
  void noteContents(Place call, const std::string& api);
  void noteCommand(Place call);
  Moment now();

  JobLog& log_;
  std::vector<fs::path> folders_;
  const Disk& disk_;
  const Levels* levels_ = nullptr;
  const distributed::Heap* heap_ = nullptr;
  std::unordered_map<Place, Seen, PlaceHash> seen_;
  std::map<std::tuple<Place, PathId, std::string, std::string, Sort>, PathId> ids_;
  std::map<std::tuple<Place, Place, Access, PathIds>, std::uint32_t> useNumbers_;
  std::map<Place, Place> entered_;  // The calls that have just run code of the project.
  std::vector<Running> running_;    // By level.
  std::map<std::string, ConfigValues> configs_;
  std::map<std::string, std::map<std::string, PathIds>> written_;  // Configs that code spells out.
  std::map<std::string, Purpose> redirected_;
  std::uint32_t clock_ = 0;
};

/// The values of a call's arguments, in their order.
std::vector<Place> argumentsOf(Place call);

}  // namespace att::openi
