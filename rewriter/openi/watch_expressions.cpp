#include "analyzer/semantic/string_folding.h"
#include "rewriter/openi/path_watcher.h"

namespace att::openi {
namespace {

constexpr std::size_t kLongestPath = 300;
constexpr std::size_t kMostPaths = 48;  // Of one expression.
constexpr std::size_t kMostEndings = 4;
constexpr std::uint32_t kDeepestPath = 10;

/// For a template that is held in a variable.
std::string withHolesForFields(const std::string& text) {
  const std::size_t first = text.find_first_of("{%");
  if (first == std::string::npos) return text;
  const std::size_t dot = text.rfind('.');
  const bool keepsEnd = dot != std::string::npos && dot > first && hasExtension(text);
  return text.substr(0, first) + kHole + (keepsEnd ? text.substr(dot) : "");
}

bool isMessage(Place expression) {
  if (expression.is(NodeKind::AugAssign)) return false;
  for (Place outer = expression.parent(); !isStatement(outer.tree().kind(outer.node));
       outer = outer.parent()) {
    if (!outer.is(NodeKind::Call) || outer.methodName() == "format") continue;
    return outer.child(Role::Callee).text() == "print" ||
           isOneOf(outer.methodName(), {"info", "debug", "warning", "error", "write"}) ||
           outer.parent().is(NodeKind::Raise);
  }
  return false;
}

}  // namespace

void PathWatcher::see(Place expression, distributed::Holding& holding, const Levels& levels,
                      const distributed::Heap& heap) {
  using distributed::Trace;
  levels_ = &levels;
  heap_ = &heap;
  const PathIds carried = idsOf(holding.traces, Trace::Of::Watched);
  PathIds values = expression.is(NodeKind::Call) ? seeCall(expression, holding, carried)
                                                 : valuesOf(expression, carried);
  if (expression.parent().is(NodeKind::DoubleStarred) &&
      expression.tree().role(expression.parent().node) == Role::Argument) {
    for (const PathId id : PathIds(values)) {
      const Sort sort = log_.values[id].sort;
      if (sort != Sort::Options && sort != Sort::Config) continue;
      values.insert(make({.place = expression, .parent = id, .sort = Sort::Spread}));
    }
  }
  // The tracer takes the tuple after `%` for a list that is joined.
  if (expression.is(NodeKind::BinOp) && expression.tree()[expression.node].op == Operator::Modulo)
    holding.things.clear();
  while (values.size() > kMostPaths) values.erase(std::prev(values.end()));
  holding.traces.eraseIf([](Trace trace) { return trace.of == Trace::Of::Watched; });
  for (const PathId id : values) holding.traces.insert({Trace::Of::Watched, id});
  const bool holdsPath = std::ranges::any_of(values, [&](PathId id) {
    return log_.values[id].sort == Sort::Path && hasKnownStart(log_.values[id].text);
  });
  Seen& seen = seen_[expression];
  (holdsPath ? seen.hasHeldPath : seen.hasHeldOther) = true;
  if (seen.hasHeldPath && seen.hasHeldOther) log_.open.insert(expression);
  seen.values = holding.things.empty() ? std::move(values)
                                       : idsOf(heap.tracesIn(holding), Trace::Of::Watched);
  seen.things = holding.things;
}

PathIds PathWatcher::valuesOf(Place expression, const PathIds& carried) {
  switch (expression.tree().kind(expression.node)) {
    case NodeKind::Name:
      return seeName(expression, carried);
    case NodeKind::Attribute: {
      const std::string& api = expression.model().valueOf(expression.node).name;
      if (api == "sys.argv") return root(expression, "", Sort::Leftover);
      if (api == "absl.flags.FLAGS") return root(expression, "absl", Sort::Options);
      if (isOneOf(api, {"os.devnull", "sys.stdout", "sys.stderr"}))
        return root(expression, "", Sort::Handle);
      if (api.starts_with("absl.flags.FLAGS."))
        return optionValue(expression, std::string(expression.name()));
      return seeMember(expression, expression.child(Role::Value), expression.name(), carried);
    }
    case NodeKind::Subscript:
      return seeSubscript(expression, carried);
    case NodeKind::String:
      return seeString(expression);
    case NodeKind::BinOp:
    case NodeKind::AugAssign:
      return seeOperator(expression, carried);
    case NodeKind::Compare:
      for (const Place comparison : expression.children(Role::Item)) {
        const Place right = comparison.child(Role::Value);
        const Place left = expression.child(Role::Left);
        const auto isWord = [&](Place side) {
          return std::ranges::any_of(pathsAt(side), [&](PathId id) {
            return !isOneOf(toLower(log_.values[id].text), {"", "none"});
          });
        };
        const Operator op = comparison.tree()[comparison.node].op;
        const bool asksPart =
            (op == Operator::In || op == Operator::NotIn) && !holdsContainer(right);
        if (!isWord(left) || !isWord(right) || asksPart) continue;
        markAsText(left);
        markAsText(right);
      }
      return {};
    case NodeKind::UnaryOp:
    case NodeKind::Slice:
      return {};
    default:
      return carried;
  }
}

PathIds PathWatcher::seeName(Place name, PathIds carried) {
  if (name.text() == "__file__")
    return root(name, normalPath(joinedPath(kAnchored, name.file->path.generic_string())),
                Sort::Anchor);
  if (carried.empty()) return decoratedParameter(name);
  for (const PathId id : PathIds(carried)) {
    const Sort sort = log_.values[id].sort;
    if (sort != Sort::Spread && sort != Sort::Options) continue;
    const std::vector<NodeId> bindings =
        name.model().scopes().reaching(name.text(), name.node).bindings;
    const Place binding = name.at(bindings.empty() ? kNoNode : bindings.front());
    if (!binding) continue;
    if (sort == Sort::Spread && binding.is(NodeKind::Parameter) &&
        !binding.tree().has(binding.node, Flag::VariadicKeywords)) {
      const PathId settings = log_.values[id].parent;
      carried.erase(id);
      carried.erase(settings);
      carried.merge(settingOf(name, settings, name.text()));
    } else if (binding.parent().is(NodeKind::Tuple) && binding.node != binding.parent().node + 1 &&
               binding.statement().child(Role::Value).methodName() == "parse_known_args") {
      return root(name, "", Sort::Leftover);
    }
  }
  return carried;
}

PathIds PathWatcher::seeMember(Place expression, Place object, std::string_view key,
                               PathIds carried) {
  // The tracer gives a member the traces of its object.
  const PathIds owners = at(object);
  const Seen* seen = lookup(seen_, object);
  bool isStored = false;
  PathIds stored;
  for (const distributed::ThingId id : seen != nullptr ? seen->things : distributed::Things()) {
    const distributed::Thing& thing = (*heap_)[id];
    for (const std::string& name : {std::string(key), fmt::format("\"{}\"", key)}) {
      const distributed::Holding* field = lookup(thing.fields, name);
      if (field == nullptr) continue;
      isStored = true;
      stored.merge(idsOf(field->traces, distributed::Trace::Of::Watched));
    }
  }
  if (isStored || !holdsContainer(object))
    std::erase_if(carried, [&](PathId id) { return owners.contains(id); });
  carried.merge(stored);
  for (const PathId id : owners) {
    const PathValue owner = log_.values[id];
    if (owner.sort == Sort::Options || owner.sort == Sort::Config) {
      carried.erase(id);
      PathIds setting = settingOf(expression, id, key);
      // The script has replaced it, so it may no longer be the platform's.
      if (isStored && carried.empty()) carried = root(expression, {kHole});
      carried.merge(setting);
    } else if (owner.sort == Sort::Context && key.ends_with("_path")) {
      carried.merge(root(expression, supplied(key)));
    } else if (owner.sort == Sort::Loaded || (owner.sort == Sort::Handle && key == "name") ||
               (owner.text.starts_with(kSupplied) &&
                key.ends_with("_url"))) {  // A record of a JSON argument.
      carried.insert(id);
    }
  }
  if (key == "parent")
    carried.merge(derived(expression, object,
                          [](const std::string& path) { return folderPart(normalPath(path)); }));
  return carried;
}

PathIds PathWatcher::seeSubscript(Place subscript, PathIds carried) {
  const Place object = subscript.child(Role::Value);
  const Place index = subscript.child(Role::Index);
  for (const PathId id : at(index)) carried.erase(id);
  markAsText(index);
  const Value& key = index.model().valueOf(index.node);
  if (const auto name = key.exactString()) return seeMember(subscript, object, *name, carried);
  // A key of a config that a loop or a caller spells out.
  if (const PathIds keys = pathsAt(index); keys.size() == 1 && !at(object, Sort::Config).empty()) {
    const PathValue& name = log_.values[*keys.begin()];
    if (name.option.empty() && std::ranges::all_of(name.text, isWordByte))
      return seeMember(subscript, object, std::string(name.text), carried);
  }
  if (holdsContainer(object)) return carried;
  if (object.is(NodeKind::Attribute) && object.name() == "parents") {
    const std::size_t steps = parseNumber<std::size_t>(index.text()).value_or(kDeepestPath);
    if (steps >= kDeepestPath) return {};
    return derived(subscript, object.child(Role::Value), [&](std::string path) {
      for (std::size_t step = 0; step <= steps; ++step) path = folderPart(normalPath(path));
      return path;
    });
  }
  const bool takesHead = index.text() == "0" && object.is(NodeKind::Call);
  std::erase_if(carried, [&](PathId id) {
    const PathValue& value = log_.values[id];
    if (value.sort == Sort::Leftover) return !index.is(NodeKind::Slice);
    const bool isPath = value.sort == Sort::Path || value.sort == Sort::Anchor;
    return isPath && !takesHead && !value.text.starts_with(kSupplied);
  });
  if (index.is(NodeKind::Slice) && !index.child(Role::Left)) {
    carried.merge(derived(subscript, object, [](const std::string& path) {
      return joinedPath(folderPart(normalPath(path)), std::string{kHole});
    }));
  }
  return carried;
}

PathIds PathWatcher::seeOperator(Place operation, const PathIds& carried) {
  const bool isInPlace = operation.is(NodeKind::AugAssign);
  const Place left = operation.child(isInPlace ? Role::Target : Role::Left);
  const Place right = operation.child(isInPlace ? Role::Value : Role::Right);
  const Operator op = operation.tree()[operation.node].op;
  if (op == Operator::Modulo)
    return formatted(operation, left,
                     right.is(NodeKind::Tuple) ? right.children() : std::vector{right});
  if (holdsContainer(left) || holdsContainer(right)) return carried;
  PathIds values = at(left, Sort::Loaded);
  const bool isText = !pathsAt(left).empty() || !pathsAt(right).empty();
  if (isText && op == Operator::Plus)
    values.merge(concatenated(operation, {{left}, {right}}, false));
  const auto isNumber = [&](Place operand) {
    const PathIds texts = pathsAt(operand);
    return operand.is(NodeKind::Number) ||
           (!texts.empty() && std::ranges::all_of(texts, [&](PathId id) {
             return log_.values[id].text.find_first_not_of("0123456789.e-") == std::string::npos &&
                    std::ranges::any_of(log_.values[id].text, isDigit);
           }));
  };
  if (isText && op == Operator::Divide && !right.is(NodeKind::Number) && !isNumber(left))
    values.merge(joined(operation, {left, right}));
  return values;
}

PathIds PathWatcher::seeString(Place string) {
  const Tree& tree = string.tree();
  if (tree.has(string.node, Flag::Bytes)) return {};
  std::vector<Piece> pieces;
  for (const Place part : string.children()) {
    if (!part.is(NodeKind::StringText)) {
      pieces.push_back({part.child(Role::Value)});
    } else if (!pieces.empty() && !pieces.back().operand) {
      pieces.back().text += decodeStringText(tree, part.node);
    } else {
      pieces.push_back({{}, decodeStringText(tree, part.node)});
    }
  }
  return concatenated(string, pieces, false);
}

PathIds PathWatcher::formatted(Place place, Place format, const std::vector<Place>& arguments) {
  if (!format.is(NodeKind::String)) {
    for (const Place argument : arguments) markAsText(argument);
    return derived(place, format, withHolesForFields);
  }
  const std::string pattern = literalPattern(format.tree(), format.node);
  const std::vector<std::string_view> texts = split(pattern, kHole);
  std::vector<Piece> pieces;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (!texts[index].empty()) pieces.push_back({{}, std::string(texts[index])});
    if (index + 1 == texts.size()) break;
    // Fields that are named or numbered are taken to come in the order of the arguments.
    pieces.push_back(arguments.size() + 1 == texts.size() ? Piece{arguments[index]}
                                                          : Piece{{}, {kHole}});
  }
  return concatenated(place, pieces, false);
}

bool PathWatcher::searchesProject(const std::vector<Place>& parts) const {
  const auto hasWildcard = [&](PathId id) { return hasSubstring(log_.values[id].text, "*"); };
  const auto goesDeep = [&](PathId id) { return log_.values[id].text.ends_with("**"); };
  const auto isAnchored = [&](PathId id) { return log_.values[id].text.starts_with(kAnchored); };
  return !parts.back().is(NodeKind::String) &&
         std::ranges::any_of(pathsAt(parts[parts.size() - 2]), goesDeep) &&
         std::ranges::any_of(pathsAt(parts.front()), isAnchored) &&
         !std::ranges::all_of(pathsAt(parts.back()), hasWildcard);
}

PathIds PathWatcher::joined(Place place, const std::vector<Place>& parts) {
  if (searchesProject(parts)) return {};
  // A later part that is absolute takes the place of all before it.
  const auto startsAnew = [&](PathId id) {
    return log_.values[id].text.starts_with(kSupplied) || isAbsolute(log_.values[id].text);
  };
  std::vector<Piece> pieces;
  for (const Place part : parts) {
    const PathIds paths = pathsAt(part);
    if (!paths.empty() && std::ranges::all_of(paths, startsAnew)) pieces.clear();
    pieces.push_back({part});
  }
  return concatenated(place, pieces, true);
}

PathIds PathWatcher::concatenated(Place place, const std::vector<Piece>& pieces, bool asFolders) {
  if (pieces.empty()) return root(place, "");
  const bool isProse = isMessage(place) || (pieces.size() > 1 && hasSubstring(pieces[0].text, " "));
  PathIds values;
  Names endings{""};
  for (const Piece& piece : pieces) {
    values.merge(at(piece.operand, Sort::Leftover));
    if (&piece == &pieces.front()) continue;
    std::set<std::string> texts;
    for (const PathId id : pathsAt(piece.operand)) {
      const PathValue& value = log_.values[id];
      if (asFolders && isAbsolute(value.text)) continue;
      const ScriptOption* option = lookup(log_.options, value.option);
      const bool isUnknown =
          (option != nullptr && option->fallback.empty()) || value.text.starts_with(kSupplied);
      texts.insert(isUnknown ? std::string{kHole} : value.text);
    }
    if (!isProse) markAsText(piece.operand);
    if (!piece.operand) texts = {piece.text};
    if (texts.empty() || texts.size() * endings.size() > kMostEndings) texts = {{kHole}};
    Names longer;
    for (const std::string& ending : endings) {
      for (const std::string& text : texts)
        longer.emplace_back(ending).append(asFolders ? "/" : "").append(text);
    }
    endings = std::move(longer);
  }
  const Piece& head = pieces.front();
  if (!at(head.operand, Sort::Handle).empty()) return root(place, "", Sort::Handle);
  for (const std::string& ending : endings) {
    if (pathsAt(head.operand).empty()) {
      values.merge(root(place, (head.operand ? std::string{kHole} : head.text) + ending));
      continue;
    }
    values.merge(derived(place, head.operand, [&](const std::string& start) {
      return start.empty() && asFolders ? "." + ending : start + ending;
    }));
  }
  return values;
}

void PathWatcher::markAsText(Place operand) {
  for (const PathId path : pathsAt(operand)) {
    for (PathId id = path; id != kNoPath; id = log_.values[id].parent)
      log_.values[id].isAlsoText = true;
  }
}

PathId PathWatcher::make(PathValue value) {
  const auto [entry, added] =
      ids_.try_emplace({value.place, value.parent, value.text, value.option, value.sort},
                       static_cast<PathId>(log_.values.size()));
  if (added) log_.values.push_back(std::move(value));
  return entry->second;
}

PathIds PathWatcher::root(Place place, std::string text, Sort sort) {
  if (text.size() > kLongestPath) return {};
  return {make({.place = place, .text = std::move(text), .sort = sort})};
}

PathIds PathWatcher::derived(Place place, Place operand,
                             const std::function<std::string(const std::string&)>& change) {
  PathIds children;
  for (const PathId id : pathsAt(operand)) {
    const PathValue parent = log_.values[id];
    std::string text = change(parent.text);
    if (parent.depth >= kDeepestPath || text.size() > kLongestPath) continue;
    const bool staysAnchor =
        parent.sort == Sort::Anchor && liesIn(normalPath(parent.text), normalPath(text));
    children.insert(make({.place = place,
                          .text = std::move(text),
                          .parent = id,
                          .depth = parent.depth + 1,
                          .sort = staysAnchor ? Sort::Anchor : Sort::Path,
                          .movedAs = parent.movedAs}));
  }
  return children;
}

PathIds PathWatcher::at(Place operand) const {
  const Seen* seen = operand ? lookup(seen_, operand) : nullptr;
  return seen != nullptr ? seen->values : PathIds();
}

PathIds PathWatcher::at(Place operand, Sort sort) const {
  PathIds values = at(operand);
  std::erase_if(values, [&](PathId id) { return log_.values[id].sort != sort; });
  return values;
}

PathIds PathWatcher::pathsAt(Place operand) const {
  PathIds paths = at(operand, Sort::Path);
  paths.merge(at(operand, Sort::Anchor));
  return paths;
}

bool PathWatcher::holdsContainer(Place operand) const {
  const Seen* seen = operand ? lookup(seen_, operand) : nullptr;
  return seen != nullptr && std::ranges::any_of(seen->things, [&](distributed::ThingId id) {
           return (*heap_)[id].sort == distributed::Thing::Sort::Container;
         });
}

}  // namespace att::openi
