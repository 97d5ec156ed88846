#include "analyzer/engine/target.h"
#include "rewriter/openi/path_watcher.h"

namespace att::openi {
namespace {

using distributed::Thing;

bool isFrameworkCallback(std::string_view name) {
  return name.starts_with("on_") || name.ends_with("end") ||
         isOneOf(name, {"__getitem__", "__iter__", "__next__"});
}

Place classOrFunctionOf(Place definition) {
  const Place owner = definition.at(definition.model().scopes().classOfMethod(definition.node));
  return owner ? owner : definition;
}

/// The outside class that the class around `place` derives from.
std::string outsideBaseAround(Place place) {
  const Place type = place.at(place.tree().enclosing(place.node, NodeKind::ClassDef));
  if (!type) return {};
  const Model& model = place.model();
  return model.resolver().outsideClassOf(model.definitionName(type.node));
}

/// What `api` makes of the last part of a path.
std::string renamed(const std::string& path, Place call, std::string_view api) {
  const auto textAt = [&](std::size_t position) {
    const Place argument = call.argument("", position);
    return argument ? call.model().valueOf(argument.node).exactString() : std::nullopt;
  };
  const std::string normal = normalPath(path);
  const std::string_view first = textAt(0).value_or(std::string_view(&kHole, 1));
  std::string stem = hasExtension(normal) ? normal.substr(0, normal.rfind('.')) : normal;
  if (api == ".with_name") return joinedPath(folderPart(normal), first);
  if (api == ".with_suffix") return stem.append(first);
  if (api != ".replace" || !hasExtension(normal)) return stem;
  const std::optional<std::string_view> second = textAt(1);
  if (!textAt(0) || !second || first.empty()) return stem + kHole;
  return joinedPath(folderPart(normal), replaceAll(namePart(normal), first, *second));
}

Access accessOfOpen(Place call, bool isMethod) {
  const Place mode = call.argument("mode", isMethod ? 0 : 1);
  const std::string_view text =
      call.model().valueOf(mode.node).exactString().value_or(mode ? "" : "r");
  if (text.empty()) return Access::Probe;
  return text.find_first_of("wax") == 0 ? Access::Write : Access::Read;
}

}  // namespace

std::vector<Place> argumentsOf(Place call) {
  std::vector<Place> values = call.children(Role::Argument);
  for (Place& value : values) {
    if (value.is(NodeKind::Keyword) || value.is(NodeKind::Starred) ||
        value.is(NodeKind::DoubleStarred))
      value = value.child(Role::Value);
  }
  return values;
}

void PathWatcher::enter(Place call, Place definition, const Levels& levels) {
  entered_[call] = definition;
  running_.resize(levels.size() + 1);
  running_.back() = {isIn("helpers", classOrFunctionOf(definition).name()),
                     isFrameworkCallback(definition.name())};
}

std::string PathWatcher::apiOf(Place call, const distributed::Holding& holding) const {
  const Place callee = call.child(Role::Callee);
  const Value& known = call.model().valueOf(callee.node);
  if (known.kind == Kind::External) {
    std::string name = call.model().calleeName(call.node);
    if (name.starts_with("openi_job.moxing.")) return name.substr(name.find('.') + 1);
    const bool isMethod = known.bound || name.ends_with(".from_pretrained");
    if (!isMethod || name.starts_with("paddle.Model.")) return name;
  }
  if (const Seen* function = lookup(seen_, callee)) {
    for (const distributed::ThingId id : function->things) {
      const Thing& thing = (*heap_)[id];
      if (thing.sort == Thing::Sort::Api && !thing.name.ends_with(".from_pretrained"))
        return thing.name;
      // A class of the project that leaves `__init__` to its base.
      for (const distributed::ThingId made : holding.things) {
        if (thing.sort == Thing::Sort::Class) return (*heap_)[made].name;
      }
    }
  }
  if (call.methodName() == "__init__") return outsideBaseAround(call);
  if (const Seen* object = lookup(seen_, callee.child(Role::Value))) {
    for (const distributed::ThingId id : object->things) {
      if ((*heap_)[id].name == "paddle.Model") return fmt::format("paddle.Model.{}", callee.name());
    }
  }
  return callee.is(NodeKind::Attribute) ? fmt::format(".{}", callee.name()) : "";
}

PathIds PathWatcher::seeCall(Place call, const distributed::Holding& holding,
                             const PathIds& carried) {
  // A copy of OpenI's example module counts by the names of its functions.
  for (std::size_t level = 0; level < levels_->size() && level < running_.size(); ++level) {
    if ((*levels_)[level].sort == Level::Sort::Call && running_[level].isHelper) return carried;
  }
  if (const auto entered = entered_.extract(call)) {
    const Place definition = entered.mapped();
    if (call.model().calleeName(call.node) == "absl.app.run" && !call.argument("flags_parser"))
      log_.strictParses.insert(call);
    const Place owner = classOrFunctionOf(definition);
    const std::string name(owner.name());
    if (isIn("helpers", name)) return seeStoreCall(call, "openi." + name).value_or(PathIds());
    if (name.ends_with("Dataset")) noteContents(call, name);
    PathIds values = carried;
    // Such as a class that turns the keys of a config into attributes.
    const bool wrapsConfig =
        definition.name() == "__init__" && hasSubstring(definition.text(), "setattr");
    for (const Place argument : wrapsConfig ? argumentsOf(call) : std::vector<Place>())
      values.merge(at(argument, Sort::Config));
    return values;
  }
  const std::string api = apiOf(call, holding);
  if (auto values = seeStoreCall(call, api)) return std::move(*values);
  if (auto values = seeParser(call, api)) return std::move(*values);
  if (auto values = seePathCall(call, api)) return std::move(*values);
  if (auto values = seeSettingsCall(call, api, carried)) return std::move(*values);
  if (isIn("shell", api)) {
    noteCommand(call);
    return {};
  }
  using distributed::Part;
  const Part part = distributed::partOf(api);
  const Place object = call.child(Role::Callee).child(Role::Value);
  if (part == Part::Same || part == Part::Copy || part == Part::Next || holdsContainer(object))
    return carried;
  if (api.starts_with('.')) {
    if (PathIds file = at(object, Sort::Handle); !file.empty() && api == ".read") return file;
    if (PathIds rest = at(call.argument("", 0), Sort::Leftover); !rest.empty()) return rest;
  }
  noteContents(call, api);
  PathIds values = noteUses(call, api);
  values.merge(at(object, Sort::Loaded));
  const bool makesTensor = call.model().valueOf(call.node).kind == Kind::Tensor;
  if (makesTensor) values.merge(at(call.argument("", 0), Sort::Loaded));
  return values;
}

std::optional<PathIds> PathWatcher::seePathCall(Place call, const std::string& api) {
  std::vector<Place> operands = argumentsOf(call);
  if (api.starts_with('.'))
    operands.insert(operands.begin(), call.child(Role::Callee).child(Role::Value));
  if (isOneOf(api, {"os.getcwd", "pathlib.Path.cwd"})) return root(call, ".");
  if (isOneOf(api, {"pathlib.Path.home"})) return root(call, "~");
  if (isIn("passing", api)) return root(call, "", Sort::Handle);
  if (operands.empty()) return std::nullopt;
  const Place first = operands.front();
  const auto isWorkingFolder = [&](PathId id) { return log_.pathOf(id) == "."; };
  if (api == "os.path.relpath" && std::ranges::any_of(pathsAt(operands.back()), isWorkingFolder))
    operands.resize(1);
  if (isIn("same-path", api) || (isIn("join", api) && operands.size() == 1)) {
    if (operands.size() > 1 && !api.starts_with('.')) return PathIds();
    PathIds values = derived(call, first, [](const std::string& path) { return path; });
    values.merge(at(first, Sort::Handle));
    return values;
  }
  if (isIn("join", api)) return joined(call, operands);
  if (api == ".format") return formatted(call, first, {operands.begin() + 1, operands.end()});
  if (isOneOf(api, {"os.path.dirname", "os.path.split"}))
    return derived(call, first,
                   [](const std::string& path) { return folderPart(normalPath(path)); });
  if (isOneOf(api, {"os.path.splitext", ".with_suffix", ".with_name", ".replace"}))
    return derived(call, first, [&](const std::string& path) { return renamed(path, call, api); });
  return std::nullopt;
}

std::optional<PathIds> PathWatcher::seeHelper(Place call, std::string_view function) {
  const Place first = call.argument("", 0);
  if (function == "run") log_.start = call;
  if (function == "redirect") {
    for (const Place argument : call.children(Role::Argument)) {
      if (!argument.is(NodeKind::Keyword)) continue;
      const auto purpose = valueNamed<Purpose>(kMoverNames, lastComponent(argument.text()));
      if (purpose) redirected_[std::string(argument.name())] = *purpose;
    }
    return at(first);
  }
  const std::optional<Purpose> purpose = valueNamed<Purpose>(kMoverNames, function);
  if (!purpose)
    return isIn("helpers", function) || isIn("sdk", function) ? std::nullopt
                                                              : std::optional(PathIds());
  PathIds moved = derived(call, first, [](const std::string& path) { return path; });
  if (moved.empty()) moved = root(call, {kHole});
  for (const PathId id : moved) log_.values[id].movedAs = *purpose;
  return moved;
}

std::optional<PathIds> PathWatcher::seeStoreCall(Place call, const std::string& api) {
  const std::string_view package = firstComponent(api);
  const std::string_view function = lastComponent(api);
  if (package == "openi_job") {
    if (std::optional<PathIds> values = seeHelper(call, function)) return values;
  }
  const bool isSdk = isOneOf(package, {"c2net", "openi_job"}) && isIn("sdk", function);
  const bool isCopy = package == "moxing" && isOneOf(function, {"copy", "copy_parallel"});
  log_.usesStore |= package == "moxing" || isSdk || isIn("helpers", function);
  log_.usesSdk |= isSdk;
  log_.shiftsFileCalls |= api == "moxing.file.shift";
  if (isSdk && function == "prepare") {
    noteTransfer(call, function, root(call, supplied("data_url")),
                 root(call, supplied("dataset_path")));
    return root(call, "", Sort::Context);
  }
  if (isSdk) {
    noteTransfer(call, function, root(call, supplied("output_path")),
                 root(call, supplied("train_url")));
    return PathIds();
  }
  if (!isCopy && !isIn("helpers", function)) return std::nullopt;
  std::vector<Place> ends = argumentsOf(call);
  ends.resize(2);
  if (call.argument("dst_url")) ends = {call.argument("src_url", 0), call.argument("dst_url")};
  noteTransfer(call, function, pathsAt(ends[0]), pathsAt(ends[1]));
  for (const Place end : ends) {
    if (end) noteUse(call, end, Access::Probe);
  }
  return PathIds();
}

void PathWatcher::noteTransfer(Place call, std::string_view function, PathIds sources,
                               PathIds targets) {
  const auto isRemote = [&](PathId id) {
    const std::string& text = log_.values[id].text;
    return isAddress(text) || supplierOf(text).ends_with("_url");
  };
  const auto isCached = [&](PathId id) { return liesIn(log_.pathOf(id), "/cache"); };
  const bool isUpload =
      isOneOf(function, {"env_to_openi", "EnvToOpenIEpochEnd"}) ||
      std::ranges::any_of(targets, isRemote) ||
      (std::ranges::none_of(sources, isRemote) && std::ranges::none_of(targets, isCached) &&
       (targets.empty() || std::ranges::any_of(sources, isCached)));
  Transfer transfer{call, std::string(function), std::move(sources), std::move(targets), now()};
  transfer.isUpload = isUpload;
  for (const Level& level : *levels_) {
    if (level.sort != Level::Sort::Branch) continue;
    const Place test = level.place.child(Role::Test);
    const bool readsSetting = std::ranges::any_of(test.subtree(), [&](Place node) {
      const Place object = node.child(Role::Value);
      return node.is(NodeKind::Attribute) && !isIn("appended", node.name()) &&
             !hasSubstring(node.name(), "rank") && !hasSubstring(node.name(), "device") &&
             (!at(object, Sort::Options).empty() || !at(object, Sort::Config).empty());
    });
    if (readsSetting) transfer.switches.push_back(test);
  }
  log_.transfers.push_back(std::move(transfer));
}

PathIds PathWatcher::noteUses(Place call, const std::string& api) {
  PathIds results;
  const std::vector<PathParameter>& parameters = pathParametersOf(api);
  for (const PathParameter& parameter : parameters) {
    Place argument = parameter.isObject   ? call.child(Role::Callee).child(Role::Value)
                     : parameter.position ? call.argument("", parameter.position)
                                          : Place();
    for (const std::string& keyword : parameter.keywords) {
      if (!argument && !parameter.isObject) argument = call.argument(keyword);
    }
    // Many objects have a method of such a name, so it counts only if it is given a path.
    const bool isPath = std::ranges::any_of(pathsAt(argument), [&](PathId id) {
      return api != ".save" || looksLikePath(log_.values[id].text);
    });
    const bool isSure = !api.starts_with('.') || isPath ||
                        isOneOf(api, {".from_pretrained", ".save_pretrained", ".savefig"});
    if (!argument || argument.is(NodeKind::None) || !isSure || parameter.access == Access::Unknown)
      continue;
    results.merge(noteUse(call, argument,
                          parameter.access == Access::Open ? accessOfOpen(call, parameter.isObject)
                                                           : parameter.access));
  }
  if (!parameters.empty() || isIn("harmless", api)) return results;
  for (const Place given : call.children(Role::Argument)) {
    const bool isKeyword = given.is(NodeKind::Keyword);
    const Place argument = isKeyword ? given.child(Role::Value) : given;
    if (!pathsAt(argument).empty() && !holdsContainer(argument))
      noteUse(call, argument, isKeyword ? accessOfKeyword(given.name()) : Access::Unknown);
  }
  return results;
}

PathIds PathWatcher::noteUse(Place call, Place argument, Access access) {
  PathIds paths = pathsAt(argument);
  std::erase_if(paths, [&](PathId id) { return log_.values[id].text.empty(); });
  PathIds results = at(argument, Sort::Handle);
  if (paths.empty() && (!results.empty() || !pathsAt(argument).empty())) {
    // `torch.load(f)` tells what the file of `open` holds.
    for (PathUse& use : log_.uses) {
      const auto isOpenedHere = [&](PathId id) { return log_.values[id].place == use.call; };
      if (!std::ranges::any_of(results, isOpenedHere)) continue;
      if (access == Access::Load || access == Access::Checkpoint) use.access = access;
    }
    return {};
  }
  const auto [entry, added] = useNumbers_.try_emplace({call, argument, access, paths},
                                                      static_cast<std::uint32_t>(log_.uses.size()));
  if (added) {
    const Place download = call.argument("download");
    log_.uses.push_back({.call = call,
                         .argument = argument,
                         .paths = paths,
                         .moment = now(),
                         .access = access,
                         .downloads = download && !download.is(NodeKind::False)});
    if (reads(access) && outsideBaseAround(call).ends_with("Dataset"))
      log_.uses.back().contents = Purpose::Dataset;
  }
  if (access == Access::List || access == Access::Dataset) return {};
  if (reads(access))
    results.insert(make({.place = call, .parent = entry->second, .sort = Sort::Loaded}));
  const std::string_view function = lastComponent(call.child(Role::Callee).text());
  if (!isOneOf(function, {"open", "read_text", "read_bytes"})) return results;
  for (const PathId id : paths)
    results.merge(root(call, std::string(log_.values[id].text), Sort::Handle));
  if (paths.empty()) results.merge(root(call, "", Sort::Handle));
  return results;
}

void PathWatcher::noteContents(Place call, const std::string& api) {
  const bool takesWeights = isIn("takes-weights", api);
  if (!takesWeights && !isIn("takes-data", api)) return;
  for (const Place argument : argumentsOf(call)) {
    for (const PathId id : at(argument, Sort::Loaded))
      log_.uses[log_.values[id].parent].contents =
          takesWeights ? Purpose::Weights : Purpose::Dataset;
  }
}

void PathWatcher::noteCommand(Place call) {
  const Place command = call.argument("args", 0);
  if (!command || hasSubstring(command.text(), "pip")) return;
  log_.runsCommands = true;
  const bool forwards = std::ranges::any_of(command.subtree(), [&](Place node) {
    return !at(node, Sort::Leftover).empty() && !node.parent().is(NodeKind::Subscript);
  });
  for (const PathId id : pathsAt(command)) {
    const std::string text = log_.values[id].text;
    for (const std::string_view word : split(text, ' ')) {
      if (forwards && word.ends_with(".py")) log_.forwardedTo[call] = word;
    }
  }
}

Moment PathWatcher::now() {
  Moment moment{*levels_, ++clock_};
  for (std::size_t level = 0; level < levels_->size() && level < running_.size(); ++level) {
    moment.isDeferred |= (*levels_)[level].sort == Level::Sort::Call && running_[level].isCallback;
  }
  return moment;
}

}  // namespace att::openi
