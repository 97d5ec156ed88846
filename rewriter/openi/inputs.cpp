#include "rewriter/openi/layout.h"

namespace att::openi {
namespace {

constexpr std::size_t kDeepestDatasetPart = 3;

bool mayBeInput(const Reach& reach) {
  return reads(reach.use->access) || reach.use->access == Access::Unknown;
}

bool isUnclear(const Layout& layout, const Reach& reach) {
  const Access access = reach.use->access;
  const bool isPath = looksLikePath(layout.log.values[reach.value].text);
  return reach.purpose == Purpose::None && hasKnownStart(reach.path) &&
         (access == Access::Hub || (access == Access::Unknown && isPath));
}

/// The path up to the part that has this name, or "".
std::string folderNamed(const std::string& path, const std::string& name) {
  for (std::string at = path; !isOneOf(namePart(at), {"", ".", ".."}); at = folderPart(at)) {
    const std::string part = toLower(namePart(at));
    if (part == toLower(name) || (hasExtension(part) && part.starts_with(toLower(name) + ".")))
      return at;
  }
  return {};
}

/// What a user would pack as the dataset that this path reads.
Input datasetOf(const Layout& layout, const Reach& reach) {
  const Access access = reach.use->access;
  Input input{knownPart(reach.path), "", reach.use->argument};
  const bool isFile =
      input.local == reach.path &&
      (hasExtension(reach.path) || (access != Access::Dataset && access != Access::List));
  if (layout.lacksDefault(reach)) {
    input.name = input.local = layout.originOf(reach).text;
    input.isFile = isFile && reach.path == input.local;
    return input;
  }
  if (isFile && folderPart(input.local) == ".")
    return {input.local, "data", input.place, Purpose::Dataset, true};
  if (isFile) input.local = folderPart(input.local);
  std::string at = input.local;
  for (std::size_t depth = 0; depth < kDeepestDatasetPart && at != ".";
       ++depth, at = folderPart(at)) {
    if (!isIn("dataset-parts", toLower(namePart(at)))) continue;
    if (folderPart(at) == ".") return {at, "data/" + at, input.place};
    input.local = folderPart(at);
  }
  input.name = namePart(input.local);
  if (isOneOf(input.name, {"", ".", "..", "~"})) input.name = "data";
  return input;
}

Input modelOf(const Reach& reach) {
  const std::string local = knownPart(reach.path);
  return {.local = local,
          .name = local == "." ? "model" : std::string(namePart(local)),
          .place = reach.use->argument,
          .purpose = Purpose::Weights,
          .isFile = local == reach.path && reach.use->access != Access::Hub &&
                    reach.use->access != Access::List};
}

class InputNamer {
 public:
  explicit InputNamer(Layout& layout) : layout_(layout), inputs_(layout.inputs) {}

  void run(const JobRequest& request) {
    if (request.datasets.empty()) takeEarlier("datasets", Purpose::Dataset);
    if (request.models.empty()) takeEarlier("weights", Purpose::Weights);
    const Names datasets = takeGiven(request.datasets, Purpose::Dataset);
    const Names models = takeGiven(request.models, Purpose::Weights);
    gather(Purpose::Dataset);
    settle(datasets, Purpose::Dataset);
    // Tensors and lists of labels that lie in a dataset belong to it.
    for (Reach& reach : layout_.reaches) {
      const Input* dataset = layout_.inputHolding(reach.path, Purpose::Dataset);
      const bool isOpen =
          (reach.purpose == Purpose::Weights && reach.use->contents == Purpose::None &&
           layout_.inputHolding(reach.path, Purpose::Weights) == nullptr) ||
          layout_.shipped.contains(reach.path);
      if (dataset != nullptr && dataset->local != "." && isOpen) reach.purpose = Purpose::Dataset;
    }
    std::erase_if(layout_.shipped, [&](const std::string& path) {
      return std::ranges::none_of(layout_.reaches, [&](const Reach& reach) {
        return reach.path == path && reach.purpose == Purpose::Left;
      });
    });
    gather(Purpose::Weights);
    settle(models, Purpose::Weights);
    for (Input& input : inputs_) input.isOptional = input.isOptional || isOptional(input);
    for (Reach& reach : layout_.reaches) {
      const Access access = reach.use->access;
      const bool follows =
          access >= Access::Fill || (access == Access::Unknown && isUnclear(layout_, reach));
      if (reach.purpose == Purpose::None && follows && hasKnownStart(reach.path))
        reach.purpose = purposeAround(reach.path);
    }
  }

 private:
  /// The names that an earlier rewrite, or the user since, gave to `openi_job.run`.
  void takeEarlier(std::string_view keyword, Purpose purpose) {
    const Place start = layout_.log.start;
    if (!start || !start.argument(keyword).is(NodeKind::Dict)) return;
    const Place optional = start.argument("optional");
    for (const Place pair : start.argument(keyword).children()) {
      const std::string path = literalAt(pair.child(Role::Key));
      const std::string name = literalAt(pair.child(Role::Value));
      if (path.empty() || name.empty()) continue;
      if (!claim(normalPath(path), name, purpose, true))
        inputs_.push_back({.local = normalPath(path),
                           .name = name,
                           .place = pair,
                           .purpose = purpose,
                           .isNamed = true});
      inputs_.back().isFile = !path.ends_with('/');
      inputs_.back().isOptional =
          optional && std::ranges::any_of(optional.children(),
                                          [&](Place item) { return literalAt(item) == path; });
    }
  }

  /// Returns the names that no path of the script has.
  Names takeGiven(const Names& given, Purpose purpose) {
    Names open;
    for (const std::string& word : given) {
      const std::string name = word.substr(0, word.find('='));
      if (name.empty() || isAbsolute(name) || hasSubstring(name, "..") || name.starts_with('.') ||
          word.ends_with('=')) {
        throw Failure(say("`{}`: give the name on the platform, as NAME or NAME=PATH",
                          "`{}`：请给出平台上的名称，格式为“名称”或“名称=路径”", word));
      }
      std::string local = name == word ? "" : pathNamedBy(word.substr(name.size() + 1));
      for (const Reach& reach : layout_.reaches) {
        const bool fits =
            reach.purpose == purpose || reach.purpose == Purpose::None ||
            layout_.shipped.contains(reach.path) ||
            (reach.purpose == Purpose::Weights && reach.use->contents == Purpose::None);
        if (local.empty() && mayBeInput(reach) && fits) local = folderNamed(reach.path, name);
      }
      if (local.empty()) {
        open.push_back(name);
      } else if (!claim(local, name, purpose) && !claimUnseen(local, name, purpose)) {
        throw Failure(say("`{}`: the script reads no such path, as far as it can be followed",
                          "`{}`：在能够追踪的范围内，脚本没有读取这个路径", word));
      }
    }
    return open;
  }

  [[nodiscard]] std::string pathNamedBy(const std::string& text) const {
    for (const auto& [name, option] : layout_.log.options) {
      if (option.flag == text)
        return layout_.pathFrom(option.fallback.empty() ? name : option.fallback);
    }
    return normalPath(text);
  }

  /// All that is read there is this input. A name from an earlier rewrite takes nothing new.
  bool claim(const std::string& local, const std::string& name, Purpose purpose,
             bool isEarlier = false) {
    Input input{.local = local, .name = name, .purpose = purpose, .isNamed = true};
    for (Reach& reach : layout_.reaches) {
      const bool isResult =
          reach.purpose == Purpose::Output &&
          (reach.path != local || layout_.log.values[reach.value].movedAs == Purpose::Output);
      const bool isOtherKind =
          reach.use->contents == Purpose::Weights && purpose != Purpose::Weights;
      const Access access = reach.use->access;
      const PathValue& value = layout_.log.values[reach.value];
      const bool isOnlyWord =
          access == Access::Unknown && reach.path != local && !looksLikePath(value.text);
      const bool isOwn = reach.purpose == purpose || value.movedAs == purpose;
      if (!mayBeInput(reach) || !mayLieIn(reach.path, local) || isResult || isOtherKind ||
          isOnlyWord || ((local == "." || isEarlier) && !isOwn))
        continue;
      input.place = reach.use->argument;
      input.isFile = reach.path == local &&
                     (hasExtension(local) || access == Access::Read || access == Access::Load);
      reach.purpose = purpose;
      layout_.manualSteps.erase(reach.use->call);
    }
    if (input.place) inputs_.push_back(input);
    return static_cast<bool>(input.place);
  }

  /// The helper links a dataset to its relative path, which serves reads that were not followed.
  bool claimUnseen(const std::string& local, const std::string& name, Purpose purpose) {
    const auto unseen = std::ranges::find_if(layout_.log.uses, [&](const PathUse& use) {
      return reads(use.access) && std::ranges::none_of(use.paths, [&](PathId id) {
               return hasKnownStart(layout_.pathOf(id));
             });
    });
    if (purpose != Purpose::Dataset || isAbsolute(local) || unseen == layout_.log.uses.end())
      return false;
    if (!liesIn(local, ".")) layout_.linked.insert(local);
    inputs_.push_back({.local = local, .name = name, .place = unseen->argument, .isNamed = true});
    return true;
  }

  void gather(Purpose purpose) {
    // What is read below one root, such as an option, is one dataset.
    std::map<const PathValue*, Input> byOrigin;
    std::vector<Input> found;
    for (const Reach& reach : layout_.reaches) {
      if (reach.purpose != purpose || layout_.inputHolding(reach.path, purpose) != nullptr)
        continue;
      Input input = purpose == Purpose::Dataset ? datasetOf(layout_, reach) : modelOf(reach);
      const PathValue& origin = layout_.originOf(reach);
      const Input& first = byOrigin.try_emplace(&origin, input).first->second;
      const std::string common = commonFolder(first.local, input.local);
      if (purpose == Purpose::Dataset && origin.sort == PathValue::Sort::Path &&
          first.local != input.local && liesIn(common, layout_.pathFrom(origin.text)) &&
          !isOneOf(namePart(common), {"", ".", ".."}))
        input = {common, std::string(namePart(common)), first.place};
      found.push_back(std::move(input));
    }
    std::ranges::stable_sort(found, {}, [](const Input& input) { return input.local.size(); });
    for (Input& input : found) {
      if (layout_.inputHolding(input.local, purpose) != nullptr) continue;
      const bool isShared = input.name == "data" && input.isFile;
      if (!isShared && std::ranges::count(inputs_, input.name, &Input::name) > 0)
        input.name = fmt::format("{}_{}", namePart(folderPart(input.local)), input.name);
      inputs_.push_back(std::move(input));
    }
  }

  /// Gives the names that the source does not have to what is left without one.
  void settle(const Names& names, Purpose purpose) {
    if (names.empty()) return;
    std::vector<Input> unnamed;
    std::ranges::copy_if(inputs_, std::back_inserter(unnamed), [&](const Input& input) {
      // A file that only some runs read, such as a pickled checkpoint, is not the training data.
      const bool isAside = purpose == Purpose::Dataset && input.isFile && isOptional(input);
      return input.purpose == purpose && !input.isNamed && !isAside;
    });
    if (unnamed.empty() ? takeUnclear(names, purpose) : rename(unnamed, names)) return;
    // A script that copies for itself finds its inputs by name.
    if (unnamed.empty() && layout_.log.usesStore) return;
    const Place place = unnamed.empty() ? *layout_.log.run.entered.begin() : unnamed.front().place;
    layout_.manualSteps[place] =
        say("The source does not tell which path is `{0}`. Say so with `{1} {2}=PATH`.",
            "无法从源码判断哪个路径对应 `{0}`。请用 `{1} {2}=路径` 指明。", join(names, "`, `"),
            purpose == Purpose::Dataset ? "--dataset" : "--pretrain", names.front());
  }

  bool takeUnclear(const Names& names, Purpose purpose) {
    std::set<std::string> paths;
    for (const Reach& reach : layout_.reaches) {
      const bool isHub = reach.use->access == Access::Hub;
      if (isUnclear(layout_, reach) && (!isHub || purpose == Purpose::Weights))
        paths.insert(knownPart(reach.path));
      const std::string root = purpose == Purpose::Dataset ? layout_.rootWithoutName(reach) : "";
      if (!root.empty() && !root.starts_with(kSupplied)) paths.insert(root);
    }
    return names.size() == 1 && paths.size() == 1 && claim(*paths.begin(), names.front(), purpose);
  }

  bool rename(const std::vector<Input>& unnamed, const Names& names) {
    const Input& first = unnamed.front();
    std::vector<Input> renamed;
    if (names.size() > 1) {
      // Such as `join(root, name)`, with a name that only a run knows.
      const bool isChosenByName = std::ranges::any_of(layout_.reaches, [&](const Reach& reach) {
        return reach.path.starts_with(first.local + "/" + kHole);
      });
      if (unnamed.size() > 1 || !isChosenByName) return false;
      for (const std::string& name : names)
        renamed.push_back({joinedPath(first.local, name), name, first.place, first.purpose});
    } else {
      std::string common = first.local;
      for (const Input& input : unnamed) common = commonFolder(common, input.local);
      const bool isOneFolder = !isOneOf(namePart(common), {"", ".", ".."});
      for (Input input : unnamed) {
        const bool isPart = input.isFile || hasSubstring(input.name, "/");
        if (unnamed.size() > 1 && !isPart && !isOneFolder) return false;
        const std::string part = isPart && !input.isFile ? input.local
                                 : isPart || input.local == common
                                     ? ""
                                     : input.local.substr(common.size() + 1);
        input.name = part.empty() ? names.front() : joinedPath(names.front(), part);
        renamed.push_back(std::move(input));
      }
    }
    std::erase_if(inputs_, [&](const Input& input) {
      return input.purpose == first.purpose && !input.isNamed;
    });
    for (Input& input : renamed) {
      // A name says that the dataset is there, not that it has every part.
      input.isOptional = names.size() == 1 && renamed.size() > 1 && isOptional(input);
      input.isNamed = true;
      inputs_.push_back(std::move(input));
    }
    return true;
  }

  [[nodiscard]] bool isOptional(const Input& input) const {
    if (input.isNamed) return false;
    bool isNeeded = false;
    for (const Reach& reach : layout_.reaches) {
      if (!mayLieIn(reach.path, input.local)) continue;
      if (reach.use->downloads || reach.use->access == Access::Fill) return true;
      const ScriptOption* option = lookup(layout_.log.options, layout_.originOf(reach).option);
      // One call that may get several paths needs only the one that a run chooses.
      const bool hasChoice = std::ranges::any_of(reach.use->paths, [&](PathId other) {
        const std::string path = layout_.pathOf(other);
        return hasKnownStart(path) && !mayLieIn(path, input.local);
      });
      isNeeded |= reach.purpose == input.purpose && !hasChoice &&
                  (!reach.use->moment.isConditional() || (option != nullptr && option->isRequired));
    }
    return !isNeeded || layout_.log.stages();
  }

  /// Of a path that is only made, looked at or passed on.
  [[nodiscard]] Purpose purposeAround(const std::string& path) const {
    std::set<Purpose> same;
    std::set<Purpose> within;
    for (const Reach& other : layout_.reaches) {
      if (other.purpose == Purpose::None || (!mayBeInput(other) && !writes(other.use->access)))
        continue;
      if (namePart(other.path) == std::string{kHole} && other.path != path &&
          !liesIn(other.path, path))
        continue;
      if (mayBeSame(other.path, path)) same.insert(other.purpose);
      if (mayLieIn(other.path, path) && !isOneOf(namePart(path), {"", ".", ".."}))
        within.insert(other.purpose);
    }
    if (!same.empty()) return *same.begin();
    const bool holdsResults = within.contains(Purpose::Output);
    for (const Purpose purpose : {Purpose::Dataset, Purpose::Weights}) {
      const Input* input = layout_.inputHolding(path, purpose);
      if (input != nullptr && input->local != "." && (!holdsResults || within.contains(purpose)))
        return purpose;
    }
    if (holdsResults && path != "/cache") return Purpose::Output;
    const bool isAmongResults = std::ranges::any_of(layout_.reaches, [&](const Reach& other) {
      return other.use->access == Access::CheckpointFolder && other.path != "." &&
             mayLieIn(path, other.path);
    });
    if (isAmongResults) return Purpose::Output;
    return liesIn(path, "/cache") ? Purpose::Scratch : Purpose::None;
  }

  Layout& layout_;
  std::vector<Input>& inputs_;
};

}  // namespace

void nameInputs(Layout& layout, const JobRequest& request) { InputNamer(layout).run(request); }

}  // namespace att::openi
