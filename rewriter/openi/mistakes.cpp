#include "rewriter/openi/mistakes.h"

#include <utility>

namespace att::openi {
namespace {

bool mentionsRank(std::string_view code) {
  const std::string lower = toLower(code);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"rank", "device_id", "device_num", "main_process",
                                              "master", "lock", "world_size"},
      [&](std::string_view word) { return hasSubstring(lower, word); });
}

/// True if a test of the rank stands around the call, or ahead of it in a function on the way.
bool dependsOnRank(const Transfer& transfer) {
  std::vector<Place> way{transfer.call};
  for (const Level& level : transfer.moment.levels) way.push_back(level.place);
  return std::ranges::any_of(way, [](Place step) {
    return std::ranges::any_of(step.function().subtree(), [&](Place node) {
      if (!node.is(NodeKind::If) || node.node > step.node ||
          !mentionsRank(node.child(Role::Test).text()))
        return false;
      return node.tree().within(step.node, node.node) ||
             (node.function() == step.function() && hasSubstring(node.text(), "return"));
    });
  });
}

class MistakeFinder {
 public:
  MistakeFinder(const Layout& layout, const Disk& disk, std::optional<Cloud> cloud)
      : layout_(layout), log_(layout.log), disk_(disk), cloud_(cloud) {}

  std::vector<Mistake> run() && {
    const bool isCloudScript = cloud_ || log_.showsConvention();
    for (const PathUse& use : log_.uses) checkAddress(use, isCloudScript);
    if (!isCloudScript) return std::move(found_);
    checkArguments();
    for (const Reach& reach : layout_.reaches) checkRead(reach);
    for (const PathUse& use : log_.uses) checkWrite(use);
    // The helper parses, stages and uploads for a script that starts it.
    if (log_.start) return std::move(found_);
    checkParsers();
    checkMissingArguments();
    checkCluster();
    for (const Transfer& transfer : log_.transfers) checkTransfer(transfer);
    return std::move(found_);
  }

 private:
  void add(std::string_view check, Place place, std::string name = "", Place other = {}) {
    found_.push_back({check, place, std::move(name), other});
  }

  template <typename Test>
  [[nodiscard]] bool every(const PathIds& paths, Test test) const {
    return !paths.empty() &&
           std::ranges::all_of(paths, [&](PathId id) { return test(layout_.pathOf(id)); });
  }

  /// True if some transfer starts or ends at this argument of the platform.
  [[nodiscard]] bool transfersWith(std::string_view argument) const {
    return std::ranges::any_of(log_.transfers, [&](const Transfer& transfer) {
      return transfer.function != "prepare" && transfer.function != "upload_output" &&
             std::ranges::any_of(
                 transfer.isUpload ? transfer.targets : transfer.sources,
                 [&](PathId id) { return supplierOf(log_.values[id].text) == argument; });
    });
  }

  [[nodiscard]] bool declares(std::string_view name) const {
    return std::ranges::any_of(log_.options, [&](const auto& option) {
      return option.second.flag == fmt::format("--{}", name);
    });
  }

  [[nodiscard]] bool hasHiddenCopies() const {
    return log_.hasUnseenTransfers || log_.runsCommands;
  }

  /// C2Net collects /cache/output by itself.
  [[nodiscard]] bool isForC2net() const {
    if (cloud_) return cloud_ == Cloud::C2net;
    return log_.calls("c2net_multidataset_to_env") || declares("model_url") ||
           declares("grampus_code_file_name") ||
           std::ranges::any_of(log_.run.entered, [](Place code) {
             return code.is(NodeKind::FunctionDef) && toLower(code.name()).starts_with("c2net");
           });
  }

  void checkParsers() {
    const bool isQizhi = cloud_ == Cloud::Qizhi;
    const Names always = isQizhi ? Names{"data_url", "train_url", "result_url", "device_target"}
                         : cloud_ == Cloud::C2net ? Names{"model_url", "grampus_code_file_name"}
                                                  : Names{};
    const auto missing =
        std::ranges::find_if_not(always, [&](const std::string& name) { return declares(name); });
    const bool isSure = missing != always.end() && !log_.hasOpenOptions;
    for (const Place call : log_.strictParses)
      add(isSure ? "job-refused-argument" : "job-strict-parser", call, isSure ? *missing : "");
    for (const auto& [name, option] : log_.options) {
      for (const std::string& appended : log_.takesPrefixes ? namesIn("appended") : Names()) {
        if (option.flag.starts_with("--" + appended) && !declares(appended) &&
            option.call.methodName() == "add_argument")
          add("job-prefix-match", option.call.argument("", 0), "--" + appended);
      }
    }
    for (const auto& [call, script] : log_.forwardedTo) {
      // A path from `__file__` is known only in part, so the name is also looked for beside the
      // call.
      const std::string source =
          readIfPresent(layout_.home / script, disk_) +
          readIfPresent(call.file->path.parent_path() / namePart(script), disk_);
      if (hasSubstring(source, ".parse_args()"))
        add("job-forwarded-arguments", call, std::string(namePart(script)));
    }
  }

  void checkArguments() {
    for (const auto& [name, read] : log_.argumentsRead) {
      if (!log_.options.contains(name) && !log_.hasOpenOptions && !log_.parses.empty() &&
          read.is(NodeKind::Attribute) && !isAssignedOrTested(name))
        add("job-undeclared-argument", read, name);
    }
  }

  [[nodiscard]] bool isAssignedOrTested(const std::string& name) const {
    return std::ranges::any_of(log_.run.entered, [&](Place code) {
      return code.node == 0 && std::ranges::any_of(code.subtree(), [&](Place node) {
               if (node.is(NodeKind::Call))
                 return isOneOf(node.child(Role::Callee).text(), {"setattr", "hasattr"});
               return node.is(NodeKind::Attribute) &&
                      (node.name() == "__dict__" ||
                       (node.name() == name && node.tree().has(node.node, Flag::Store)));
             });
    });
  }

  void checkMissingArguments() {
    if (!cloud_ || cloud_ == Cloud::Openi || log_.hasOpenOptions || log_.usesSdk) return;
    const auto require = [&](Purpose purpose, std::string_view name, std::string_view other) {
      const auto needy = std::ranges::find_if(layout_.reaches, [&](const Reach& reach) {
        const bool isSpare = purpose == Purpose::Weights &&
                             (layout_.isInProject(reach.path) || reach.use->moment.isConditional());
        return reach.purpose == purpose && !isSpare;
      });
      if (needy != layout_.reaches.end() && !declares(name) && !declares(other))
        add("job-missing-argument", log_.parses.empty() ? needy->use->call : *log_.parses.begin(),
            std::string(name), needy->use->call);
    };
    const bool isModelArts = cloud_ == Cloud::ModelArts;
    require(Purpose::Dataset, isModelArts ? "data_url" : "multi_data_url", "data_url");
    require(Purpose::Weights, isModelArts ? "ckpt_url" : "pretrain_url", "ckpt_url");
    if (cloud_ != Cloud::C2net) {
      require(Purpose::Output, "train_url", "result_url");
    } else if (log_.transfers.empty()) {
      const bool savesElsewhere = std::ranges::any_of(layout_.reaches, [](const Reach& reach) {
        return writes(reach.use->access) && !liesIn(reach.path, "/cache/output");
      });
      if (savesElsewhere) require(Purpose::Output, "model_url", "model_url");
    }
  }

  void checkCluster() {
    const bool hasQizhiHelper = log_.calls("openi_multidataset_to_env");
    const bool hasC2netHelper = log_.calls("c2net_multidataset_to_env");
    const bool isForQizhi = cloud_ ? cloud_ == Cloud::Qizhi : hasQizhiHelper && !hasC2netHelper;
    const std::string_view own = isForQizhi ? "train_url" : "model_url";
    const std::string_view other = isForQizhi ? "model_url" : "train_url";
    // One import under each arm of a test gives both names to one call.
    const bool choosesHelper = std::ranges::any_of(log_.run.entered, [](Place code) {
      const std::string_view source = code.tree().source();
      return code.node == 0 && hasSubstring(source, "import openi_multidataset_to_env") &&
             hasSubstring(source, "import c2net_multidataset_to_env");
    });
    if (choosesHelper) return;
    for (const Transfer& transfer : log_.transfers) {
      if (cloud_ == Cloud::Openi && !log_.usesSdk && &transfer == &log_.transfers.front())
        add("job-older-convention", transfer.call);
      const bool isOtherHelper =
          cloud_ == Cloud::Qizhi
              ? transfer.function == "c2net_multidataset_to_env" && !hasQizhiHelper
              : cloud_ == Cloud::C2net && transfer.function == "openi_multidataset_to_env" &&
                    !hasC2netHelper;
      if (isOtherHelper) add("job-other-cluster", transfer.call, transfer.function);
      if ((isForQizhi || cloud_ == Cloud::C2net) && transfer.isUpload && !transfersWith(own) &&
          !log_.usesSdk && every(transfer.targets, [&](const std::string& path) {
            return supplierOf(path) == other;
          }))
        add("job-other-output", transfer.call, std::string(other));
    }
  }

  void checkTransfer(const Transfer& transfer) {
    const auto isFolder = [&](PathId id) {
      const std::string& text = log_.values[id].text;
      const std::string path = layout_.pathOf(id);
      const bool isMade = std::ranges::any_of(layout_.reaches, [&](const Reach& reach) {
        return reach.path == path &&
               (reach.use->access == Access::Make || reach.use->access == Access::CheckpointFolder);
      });
      return text.ends_with('/') || isMade || path == "/cache/output" ||
             path == supplied("output_path") ||
             (path == supplied("data_url") && cloud_ != Cloud::C2net &&
              every(transfer.targets, [](const std::string& target) {
                return !hasExtension(target) && !target.ends_with(kHole);
              }));
    };
    if (isOneOf(transfer.function, {"copy", "obs_copy_file"}) && !transfer.sources.empty() &&
        std::ranges::all_of(transfer.sources, isFolder) && !transfer.moment.isConditional())
      add("job-file-copy-of-folder", transfer.call,
          shownPath(layout_.pathOf(*transfer.sources.begin())));
    const bool copiesTree = !isOneOf(transfer.function, {"copy", "obs_copy_file", "env_to_openi"});
    const bool hasOwnFolder =
        transfer.isUpload && every(transfer.sources, [](const std::string& path) {
          return path.find(kHole) != std::string::npos;
        });
    const bool copiesToOwn =
        !transfer.isUpload && every(transfer.targets, [](const std::string& path) {
          return path.find(kHole) != std::string::npos;
        });
    if (log_.run.parallelCall && copiesTree && !hasOwnFolder && !copiesToOwn &&
        !dependsOnRank(transfer))
      add("job-every-rank-copies", transfer.call, transfer.function, log_.run.parallelCall);
  }

  void checkAddress(const PathUse& use, bool isCloudScript) {
    if ((!reads(use.access) && !writes(use.access)) || log_.shiftsFileCalls) return;
    // Many libraries reach a store by themselves, and s3:// alone may be any cloud's.
    const std::string api = use.call.model().calleeName(use.call.node);
    if (every(use.paths, isAddress) && isIn("local-only", api) &&
        (isCloudScript || layout_.pathOf(*use.paths.begin()).starts_with("obs://")))
      return add("job-address-opened", use.argument);
    if (log_.start || use.paths.empty()) return;
    const std::string name(supplierOf(log_.values[*use.paths.begin()].text));
    const ScriptOption* option = lookup(log_.options, name);
    // A script that copies it reads it directly only off the platform.
    const bool isLocalToo = transfersWith(name) || log_.hasUnseenTransfers ||
                            (!isCloudScript && (option == nullptr || !option->fallback.empty()));
    if (name.ends_with("_url") && !isLocalToo &&
        every(use.paths, [&](const std::string& path) { return supplierOf(path) == name; }))
      add("job-argument-opened", use.argument, name);
  }

  void checkRead(const Reach& reach) {
    const PathUse& use = *reach.use;
    if (!reads(use.access) || log_.values[reach.value].movedAs < Purpose::Scratch) return;
    // An option may be set in the task form.
    const bool isFixed = !use.moment.isConditional() && layout_.originOf(reach).option.empty();
    if (const std::string root = layout_.rootWithoutName(reach);
        !root.empty() && isFixed && !fillsByItself(reach))
      return add("job-dataset-name-missing", use.argument, shownPath(root));
    if (checkOrder(reach) || reach.purpose > Purpose::Weights || hasHiddenCopies() ||
        fillsByItself(reach))
      return;
    const auto isLocal = [&](const std::string& path) {
      return hasKnownStart(path) && !path.starts_with(kSupplied) &&
             !liesInAny(path, layout_.staged) && !liesInAny(path, namesIn("platform-folders")) &&
             !layout_.isInProject(knownPart(path));
    };
    const auto isUnstaged = [&](const std::string& path) {
      return liesInAny(path, Names{"/cache/data", "/cache/pretrain"}) &&
             !liesInAny(path, layout_.staged);
    };
    const bool fillsUnknown = std::ranges::any_of(log_.transfers, [&](const Transfer& transfer) {
      return !transfer.isUpload && !every(transfer.targets, hasKnownStart);
    });
    if (fillsUnknown || use.downloads) return;
    if (every(use.paths, isUnstaged))
      return add(log_.usesSdk ? "job-stale-path" : "job-never-staged", use.argument,
                 shownPath(reach.path));
    // In a script that copies for itself, an option may be set in the task form.
    const PathValue& origin = layout_.originOf(reach);
    const bool mayBeSet = log_.usesStore && (!origin.option.empty() || use.moment.isConditional());
    if (every(use.paths, isLocal) && !mayBeSet &&
        !(layout_.lacksDefault(reach) && use.moment.isConditional()))
      add("job-local-path", origin.sort == PathValue::Sort::Path ? origin.place : use.argument,
          shownPath(
              layout_.pathFrom(origin.sort == PathValue::Sort::Path ? origin.text : reach.path)),
          use.call);
  }

  [[nodiscard]] bool fillsByItself(const Reach& read) const {
    return std::ranges::any_of(layout_.reaches, [&](const Reach& other) {
      return (other.use->access == Access::Fill || writes(other.use->access)) &&
             mayLieIn(read.path, knownPart(other.path));
    });
  }

  /// True if the script stages what is read.
  bool checkOrder(const Reach& reach) {
    const Moment& read = reach.use->moment;
    const Transfer* first = nullptr;
    for (const Transfer& transfer : log_.transfers) {
      const bool fills =
          !transfer.isUpload && std::ranges::any_of(transfer.targets, [&](PathId id) {
            return hasKnownStart(log_.values[id].text) &&
                   mayLieIn(reach.path, knownPart(layout_.pathOf(id)));
          });
      if (fills && first == nullptr) first = &transfer;
    }
    if (first == nullptr) return false;
    const bool isListing = reach.use->access == Access::List &&
                           callTaking(reach.use->call.tree(), reach.use->call.node) != kNoNode &&
                           reach.use->call.statement().text().starts_with("print");
    if (read.time < first->moment.time && !read.isDeferred && !read.isConditional() && !isListing &&
        reach.use->paths.size() == 1 && !hasHiddenCopies() && !layout_.isInProject(reach.path))
      add("job-read-before-staging", reach.use->argument, shownPath(reach.path), first->call);
    return true;
  }

  void checkWrite(const PathUse& use) {
    if (!writes(use.access) || use.paths.empty() || hasHiddenCopies()) return;
    Names sent;
    for (const Transfer& transfer : log_.transfers) {
      if (transfer.isUpload && !every(transfer.sources, hasKnownStart)) return;
      for (const PathId id : transfer.isUpload ? transfer.sources : PathIds())
        sent.push_back(knownPart(layout_.pathOf(id)));
    }
    if (contains(sent, supplied("output_path")))
      sent.insert(sent.end(), {"/cache/output", "/tmp/output"});
    if (isForC2net() && !log_.usesSdk)
      sent.insert(sent.end(), {"/cache/output", "/tmp/output", "/model"});
    bool isInOutput = false;
    bool mayBeSet = false;  // In the task form, to a folder that is uploaded.
    for (const Reach& reach : layout_.reaches) {
      if (reach.use != &use) continue;
      const std::string& path = reach.path;
      const bool isKeptByHelper =
          log_.start && (log_.values[reach.value].movedAs != Purpose::None || !isAbsolute(path));
      const bool isReadAgain = std::ranges::any_of(layout_.reaches, [&](const Reach& other) {
        const bool isCopied =
            other.use->call.model().calleeName(other.use->call.node).starts_with("shutil.") &&
            other.use != &use;
        return (isCopied || (!savesWeights(use.access) && !writes(other.use->access))) &&
               other.use->access != Access::Make && mayLieIn(path, other.path) && other.path != ".";
      });
      isInOutput =
          isInOutput || liesIn(path, "/cache/output") || liesIn(path, supplied("output_path"));
      mayBeSet =
          mayBeSet || (log_.usesStore && !sent.empty() && !layout_.originOf(reach).option.empty());
      const bool isPassing =
          !savesWeights(use.access) && !isInOutput && reach.purpose != Purpose::Output;
      if (!hasKnownStart(path) || liesInAny(path, sent) || isAddress(path) ||
          supplierOf(path).ends_with("_url") || isKeptByHelper || isReadAgain || isPassing)
        return;
    }
    const std::string path = shownPath(layout_.pathOf(*use.paths.begin()));
    if (!isInOutput)
      return add(savesWeights(use.access) && !mayBeSet ? "job-output-outside" : "job-file-outside",
                 use.call, path);
    if (!std::exchange(hasLostOutput_, true)) add("job-output-not-uploaded", use.call, path);
  }

  const Layout& layout_;
  const JobLog& log_;
  const Disk& disk_;
  std::vector<Mistake> found_;
  std::optional<Cloud> cloud_;
  bool hasLostOutput_ = false;
};

}  // namespace

std::vector<Mistake> findMistakes(const Layout& layout, const Disk& disk,
                                  std::optional<Cloud> cloud) {
  return MistakeFinder(layout, disk, cloud).run();
}

}  // namespace att::openi
