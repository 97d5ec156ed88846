#include "analyzer/source/discovery.h"
#include "rewriter/openi/path_watcher.h"

// Paths that come from options and configs.

namespace att::openi {
namespace {

std::string destinationOf(std::string_view flag) {
  return replaceAll(flag.substr(std::min(flag.find_first_not_of('-'), flag.size())), "-", "_");
}

bool isPlatformPath(std::string_view name) {
  return isIn("input-arguments", name) || isIn("output-arguments", name);
}

}  // namespace

void PathWatcher::declareOption(Place call, bool isFlag) {
  ScriptOption option{call};
  for (const Place argument : call.children(Role::Argument)) {
    if (argument.is(NodeKind::Keyword)) break;
    const std::string flag = (isFlag ? "--" : "") + literalAt(argument);
    if (!option.flag.starts_with("--") && !flag.empty()) option.flag = flag;
  }
  log_.hasOpenOptions |= option.flag.empty();
  if (option.flag.empty()) return;
  const Place fallback = isFlag ? call.argument("default", 1) : call.argument("default");
  const PathIds defaults = pathsAt(fallback);
  if (!defaults.empty()) option.fallback = log_.values[*defaults.begin()].text;
  const Place type = call.argument("type");
  const std::string action = literalAt(call.argument("action"));
  option.isText = !fallback.is(NodeKind::Number) && isOneOf(action, {"", "store", "append"}) &&
                  (!type || !isOneOf(type.text(), {"int", "float", "bool"}));
  option.isRequired =
      call.argument("required").is(NodeKind::True) ||
      (!option.flag.starts_with('-') && !isOneOf(literalAt(call.argument("nargs")), {"?", "*"}));
  const std::string name = literalAt(call.argument("dest"));
  log_.options.try_emplace(name.empty() ? destinationOf(option.flag) : name, std::move(option));
}

std::optional<PathIds> PathWatcher::seeParser(Place call, const std::string& api) {
  const std::string_view method = lastComponent(api);
  if (method == "add_argument" || api.starts_with("absl.flags.DEFINE_")) {
    declareOption(call, method != "add_argument");
    return PathIds();
  }
  log_.hasOpenOptions |= method == "set_defaults";
  if (call.argument("allow_abbrev").is(NodeKind::False)) log_.takesPrefixes = false;
  if (!isOneOf(method, {"parse_args", "parse_known_args"})) return std::nullopt;
  const Place given = call.argument("args", 0);
  const bool readsCommandLine = !given.is(NodeKind::List) && !given.is(NodeKind::Call);
  log_.parses.insert(call);
  const bool isTolerant = call.child(Role::Callee).text().starts_with("openi_job.tolerant(");
  if (method == "parse_args" && readsCommandLine && !isTolerant) log_.strictParses.insert(call);
  return root(call, "", Sort::Options);
}

/// configparser's `get` takes a section and a key, where a dictionary's takes a key and a default.
std::optional<PathIds> PathWatcher::seeIniCall(Place call, const std::string& api) {
  constexpr std::string_view kMark = "ini:";
  if (isIn("ini-parsers", api))
    return root(call, fmt::format("{}{}:{}\n", kMark, call.shown(), call.node), Sort::Config);
  std::optional<PathIds> values;
  for (const PathId id : at(call.child(Role::Callee).child(Role::Value), Sort::Config)) {
    const std::string parser = log_.values[id].text;
    if (!parser.starts_with(kMark) || !parser.ends_with('\n')) continue;
    if (!values) values.emplace();
    if (call.methodName() == "get") {
      const std::string section = literalAt(call.argument("section", 0));
      const std::string key = literalAt(call.argument("option", 1));
      values->merge(configValue(call, fmt::format("{}.{}", parser, section), key));
    } else if (isOneOf(call.methodName(), {"read", "read_file"})) {
      for (const PathId read : at(call.argument("filenames", 0))) {
        if (const fs::path file = projectFile(log_.values[read].text); !file.empty())
          configs_[parser.substr(0, parser.size() - 1)] = readIniValues(file, disk_);
      }
    }
  }
  return values;
}

std::optional<PathIds> PathWatcher::seeSettingsCall(Place call, const std::string& api,
                                                    const PathIds& carried) {
  const Place object = call.child(Role::Callee).child(Role::Value);
  const std::vector<Place> arguments = argumentsOf(call);
  const Place first = arguments.empty() ? Place() : arguments.front();
  if (isOneOf(api, {"os.getenv", "os.environ.get"})) {
    PathIds values;
    for (const PathId id : pathsAt(call.argument("default", 1)))
      values.merge(root(call, std::string(log_.values[id].text)));
    return values;
  }
  if (auto values = seeIniCall(call, api)) return values;
  const bool getsAttribute = api == "builtins.getattr" && arguments.size() > 1;
  if (getsAttribute || (lastComponent(api) == "get" && first && object)) {
    const std::string key = literalAt(getsAttribute ? arguments[1] : first);
    if (key.empty()) return holdsContainer(object) ? carried : PathIds();
    PathIds values = seeMember(call, getsAttribute ? first : object, key, {});
    if (arguments.size() > (getsAttribute ? 2U : 1U)) values.merge(pathsAt(arguments.back()));
    if (getsAttribute && values.empty()) return carried;
    return values;
  }
  if (isIn("parse-config", api)) {
    PathIds values;
    for (const PathId id : at(first)) {
      const PathValue file = log_.values[id];
      if (file.sort == Sort::Path && file.text.starts_with(kSupplied)) {
        values.insert(id);  // One of the JSON arguments.
      } else if (file.sort == Sort::Handle || file.sort == Sort::Path) {
        values.merge(configAt(call, file.text));
      } else if (file.sort == Sort::Loaded && !api.starts_with("json.")) {
        log_.uses[file.parent].contents = Purpose::Left;
      }
    }
    if (!isOneOf(api, {"json.load", "json.loads"}) && values.empty()) values = configAt(call, "");
    noteUses(call, api);
    return values;
  }
  if (!isIn("settings", api)) return std::nullopt;
  PathIds values = isOneOf(api, {"builtins.dict", "builtins.list"}) ? carried : PathIds();
  std::vector<Place> sources = arguments;
  sources.push_back(object);
  for (const Place source : sources) {
    for (const Sort sort : {Sort::Options, Sort::Config, Sort::Loaded})
      values.merge(at(source, sort));
  }
  if (api.starts_with("builtins.")) return values;
  // The settings that the call itself spells out make a config without a file.
  const std::string name = call.shown() + ":" + std::to_string(call.node);
  for (const Place part : call.subtree()) {
    const bool isPair = part.is(NodeKind::Pair);
    if (!isPair && !part.is(NodeKind::Keyword)) continue;
    const std::string key = isPair ? literalAt(part.child(Role::Key)) : std::string(part.name());
    for (const PathId id : pathsAt(part.child(Role::Value))) written_[name][key].insert(id);
    values.merge(root(call, name + "\n", Sort::Config));
  }
  return values;
}

fs::path PathWatcher::projectFile(const std::string& path) const {
  for (const fs::path& folder : folders_) {
    if (fs::path file = folder / unanchored(normalPath(path)); isFile(file)) return file;
  }
  return {};
}

PathIds PathWatcher::configAt(Place place, const std::string& path) {
  const fs::path file = projectFile(path);
  if (file.empty()) return root(place, "\n", Sort::Config);
  const auto [entry, added] = configs_.try_emplace(file.generic_string());
  if (added) entry->second = readConfigValues(file, disk_);
  return {make({.place = place, .text = entry->first + "\n", .sort = Sort::Config})};
}

PathIds PathWatcher::settingOf(Place read, PathId settings, std::string_view key) {
  const PathValue owner = log_.values[settings];
  if (key == "__dict__") return {settings};
  if (owner.sort == Sort::Config) return configValue(read, owner.text, key);
  return optionValue(read, std::string(key));
}

PathIds PathWatcher::optionValue(Place read, const std::string& name) {
  const ScriptOption* option = lookup(log_.options, name);
  const bool isLink = option != nullptr && option->fallback.starts_with("http");
  if (isIn("appended", name) && !isLink && !read.tree().has(read.node, Flag::Store)) {
    log_.argumentsRead.try_emplace(name, read);
    return isPlatformPath(name) ? root(read, supplied(name)) : PathIds();
  }
  if (option == nullptr) {
    // A parser may get its options from a config.
    PathIds values;
    for (const auto& [file, config] : configs_) {
      if (log_.hasOpenOptions && config.contains("." + name))
        values.merge(configValue(read, file + "\n", name));
    }
    return values;
  }
  if (!option->isText) return {};
  // An option without a default goes by its own name, which the job can then pass.
  PathValue value{.place = option->call,
                  .text = option->fallback.empty() ? name : option->fallback,
                  .option = name};
  // No call returns absl's or click's options, so they are moved where they are read.
  if (option->call.methodName() != "add_argument") value.place = read;
  if (const Purpose* purpose = lookup(redirected_, name)) value.movedAs = *purpose;
  const PathId id = make(value);
  log_.values[id].movedAs = value.movedAs;
  return {id};
}

PathIds PathWatcher::configValue(Place read, const std::string& config, std::string_view key) {
  const std::size_t end = config.rfind('\n');
  const std::string file = config.substr(0, end);
  if (const auto* written = lookup(written_, file)) {
    const PathIds* values = lookup(*written, std::string(key));
    return values != nullptr ? *values : root(read, config, Sort::Config);
  }
  const std::string path = fmt::format("{}.{}", config.substr(end + 1), key);
  const ConfigValues& values = configs_[file];
  if (isPlatformPath(key) &&
      !(values.contains(path) && values.find(path)->second.starts_with("http"))) {
    log_.hasOpenOptions = true;
    return optionValue(read, std::string(key));
  }
  PathIds found;
  for (auto [entry, last] = values.equal_range(path); entry != last; ++entry) {
    if (!entry->second.empty())
      found.merge(root(read, replaceAll(entry->second, "${", {&kHole, 1})));
  }
  const auto inner = values.lower_bound(path + ".");
  if (values.empty() || (inner != values.end() && inner->first.starts_with(path + ".")))
    found.insert(make({.place = read, .text = file + "\n" + path, .sort = Sort::Config}));
  return found;
}

PathIds PathWatcher::decoratedParameter(Place name) {
  if (name.model().valueOf(name.node).name == "absl.flags.FLAGS")
    return root(name, "absl", Sort::Options);
  const Place function = name.function();
  if (!function.is(NodeKind::FunctionDef) || !function.child(Role::Decorator)) return {};
  const auto bindings = name.model().scopes().reaching(name.text(), name.node).bindings;
  if (bindings.empty() || !name.at(bindings.front()).is(NodeKind::Parameter)) return {};
  for (const Place decorator : function.children(Role::Decorator)) {
    if (!decorator.is(NodeKind::Call)) continue;
    const std::string api = decorator.model().calleeName(decorator.node);
    if (api == "hydra.main") {
      const fs::path file = name.file->path.parent_path() /
                            literalAt(decorator.argument("config_path", 0)) /
                            literalAt(decorator.argument("config_name", 1));
      return configAt(name, file.generic_string() + (file.has_extension() ? "" : ".yaml"));
    }
    if (!isOneOf(api, {"click.option", "click.argument"})) continue;
    const Place fallback = decorator.argument("default");
    if (fallback.is(NodeKind::String)) seen_[fallback].values = root(fallback, literalAt(fallback));
    declareOption(decorator, false);
  }
  const std::string parameter(name.text());
  return log_.options.contains(parameter) ? optionValue(name, parameter) : PathIds();
}

}  // namespace att::openi
