#include "rewriter/openi/start_call.h"

#include "analyzer/fixes/syntax_edits.h"

namespace att::openi {
namespace {

constexpr std::size_t kWidestStartLine = 88;

/// Its first use is a read that only some runs make, so a value would ask the script to resume.
bool asksToResume(const Layout& layout, const std::string& option) {
  const PathUse* first = nullptr;
  for (const Reach& reach : layout.reaches) {
    const bool counts = reads(reach.use->access) || writes(reach.use->access);
    if (counts && layout.originOf(reach).option == option &&
        (first == nullptr || reach.use->moment.time < first->moment.time))
      first = reach.use;
  }
  return first != nullptr && reads(first->access) && first->moment.isConditional();
}

/// As in `if not args.out: args.out = ...`, in a file that parses the options.
bool setsOwnDefault(const JobLog& log, const std::string& option) {
  return std::ranges::any_of(log.parses, [&](Place parse) {
    const Tree& tree = parse.tree();
    for (NodeId node = 0; node < tree.size(); ++node) {
      if (!tree.is(node, NodeKind::Attribute) || !tree.has(node, Flag::Store) ||
          tree.name(node) != option)
        continue;
      const NodeId branch = tree.enclosing(node, NodeKind::If);
      const auto mentionsIt = [&](NodeId code) {
        return hasSubstring(tree.text(code), tree.text(node));
      };
      const NodeId value = assignedValue(tree, node);
      if (branch != kNoNode && value != kNoNode && mentionsIt(tree.child(branch, Role::Test)) &&
          !mentionsIt(value))
        return true;
    }
    return false;
  });
}

/// The options that lack a default and are given one in a job, with their values.
std::map<std::string, std::string> optionsToAdd(const Layout& layout) {
  std::map<std::string, std::string> added;
  for (const Reach& reach : layout.reaches) {
    if (reach.purpose > Purpose::Output || !layout.lacksDefault(reach)) continue;
    const PathValue& origin = layout.originOf(reach);
    const ScriptOption& option = layout.log.options.at(origin.option);
    // A script that stages by itself has its own use for what is selected.
    const bool takesSelection = reach.purpose != Purpose::Output && !layout.log.stages();
    if (takesSelection || option.isRequired ||
        (!reach.use->moment.isConditional() && !asksToResume(layout, origin.option) &&
         !setsOwnDefault(layout.log, origin.option)))
      added[option.flag] = origin.text;
  }
  return added;
}

/// Those that exist on the laptop, since nothing in the script makes them.
std::set<std::string> foldersToMake(const Layout& layout) {
  const auto isMade = [&](const std::string& folder) {
    return std::ranges::any_of(layout.reaches, [&](const Reach& other) {
      const Access access = other.use->access;
      return other.purpose == Purpose::Output && mayLieIn(folder, other.path) &&
             other.path != "." &&
             (access == Access::Make || access == Access::CheckpointFolder ||
              access == Access::WriteFolder);
    });
  };
  std::set<std::string> folders;
  for (const Reach& reach : layout.reaches) {
    const Access access = reach.use->access;
    const bool needsFolder = access == Access::Checkpoint || access == Access::Write ||
                             (access == Access::Make && reach.use->call.methodName() == "mkdir");
    if (reach.purpose != Purpose::Output || !needsFolder) continue;
    const std::string folder = knownPart(folderPart(reach.path));
    if (!isOneOf(folder, {".", "..", "/", "/cache", "/cache/output"}) && !isMade(folder))
      folders.insert(folder);
  }
  return folders;
}

bool needsDataset(const Layout& layout) {
  const auto isData = [&](PathId id) {
    return isOneOf(supplierOf(layout.log.values[id].text),
                   {"data_url", "multi_data_url", "dataset_path"});
  };
  const bool stagesData = std::ranges::any_of(layout.log.transfers, [&](const Transfer& transfer) {
    return transfer.function != "prepare" && transfer.switches.empty() &&
           std::ranges::any_of(transfer.sources, isData);
  });
  return stagesData || std::ranges::any_of(layout.reaches, [&](const Reach& reach) {
           return reads(reach.use->access) && isData(reach.value) &&
                  !reach.use->moment.isConditional();
         });
}

std::set<std::string> declaredArguments(const JobLog& log) {
  std::set<std::string> names;
  for (const auto& [name, place] : log.argumentsRead) {
    if (log.options.contains(name) || !log.parses.empty()) names.insert(name);
  }
  for (const auto& [name, option] : log.options) {
    const std::string_view flag =
        std::string_view(option.flag).substr(option.flag.starts_with("--") ? 2 : 0);
    if (isIn("appended", flag) && !option.fallback.starts_with("http")) {
      names.emplace(flag);
    } else {
      names.erase(name);
    }
  }
  return names;
}

/// The names that a script which copies for itself looks for.
std::set<std::string> namesLookedFor(const Layout& layout, Purpose purpose) {
  std::set<std::string> roots{
      supplied(purpose == Purpose::Dataset ? "dataset_path" : "pretrain_model_path")};
  for (const Transfer& transfer : layout.log.transfers) {
    if (!transfer.function.ends_with(purpose == Purpose::Dataset ? "multidataset_to_env"
                                                                 : "pretrain_to_env"))
      continue;
    for (const PathId id : transfer.targets) roots.insert(layout.pathOf(id));
  }
  std::set<std::string> names;
  for (const Reach& reach : layout.reaches) {
    for (const std::string& root : roots) {
      if (reach.path == root || !liesIn(reach.path, root) || !layout.rootWithoutName(reach).empty())
        continue;
      const std::string rest = reach.path.substr(root.size() + 1);
      if (layout.opensStagedArchive(reach)) continue;
      names.insert(shownPath(rest.substr(0, rest.find('/'))));
    }
  }
  return names;
}

Message listed(const std::vector<Message>& parts) {
  Message all;
  for (const Message& part : parts) all = all.empty() ? part : say("{}; {}", "{}；{}", all, part);
  return all;
}

Message selection(const Layout& layout, Purpose purpose, const Names& given) {
  std::vector<Message> parts;
  std::set<std::string> names = namesLookedFor(layout, purpose);
  for (const std::string& word : given) names.insert(word.substr(0, word.find_first_of("=/")));
  for (const Input& input : layout.inputs) {
    if (input.purpose != purpose) continue;
    names.erase(input.name.substr(0, input.name.find('/')));
    const Message part = say("`{}`, for `{}`", "`{}`，对应 `{}`", input.name, input.local);
    parts.push_back(input.isOptional
                        ? say("{} (if this run needs it)", "{}（本次运行用到时才需要）", part)
                        : part);
  }
  for (const std::string& name : names) parts.push_back(say("`{}`", "`{}`", name));
  if (!parts.empty()) return listed(parts);
  const auto& read = layout.log.argumentsRead;
  const bool takesOne =
      purpose == Purpose::Dataset
          ? needsDataset(layout) || read.contains("data_url") || read.contains("multi_data_url")
          : read.contains("ckpt_url") || read.contains("pretrain_url");
  return takesOne ? say("the one that the script copies or reads", "脚本要复制或读取的那个")
                  : say("none", "无需选择");
}

Message parameters(const Layout& layout) {
  const std::map<std::string, std::string> added = optionsToAdd(layout);
  std::vector<Message> parts;
  for (const auto& [name, option] : layout.log.options) {
    if (option.isRequired && !added.contains(option.flag) && !isIn("appended", name))
      parts.push_back(say("`{}` is required", "必须填写 `{}`", option.flag));
  }
  std::set<std::string_view> tests;
  for (const Transfer& transfer : layout.log.transfers) {
    for (const Place test : transfer.switches) tests.insert(test.text());
  }
  for (const std::string_view test : tests) {
    if (test.find('\n') == std::string_view::npos)
      parts.push_back(say("`{}` decides whether the script's own copies run",
                          "`{}` 决定脚本自带的复制代码是否执行", test));
  }
  return parts.empty() ? say("none are needed", "无需填写") : listed(parts);
}

}  // namespace

Cards Cards::of(const JobLog& log) {
  if (const Place call = log.run.parallelCall) {
    const std::string api = call.model().calleeName(call.node);
    const bool startsWorkers = std::ranges::any_of(log.run.entered, [](Place code) {
      return code.node == 0 && hasSubstring(code.tree().source(), ".spawn(");
    });
    if (startsWorkers) return {};
    return {api.starts_with("paddle")      ? "paddle"
            : api.starts_with("mindspore") ? "mindspore"
                                           : "torch"};
  }
  // To read the rank only for copying is not to train on several cards.
  const bool shards = std::ranges::any_of(log.run.entered, [](Place code) {
    const std::string_view source = code.tree().source();
    return code.node == 0 && code.file->path.filename() != "openi.py" &&
           (hasSubstring(source, "RANK_ID") || hasSubstring(source, "get_rank"));
  });
  return {shards ? "own" : "one"};
}

std::string startCall(const Layout& layout, Cloud cloud, Place entry) {
  const char quote = quoteAt(entry.tree(), entry.node);
  const auto literal = [&](std::string_view text) { return pythonString(text, quote); };
  Names arguments{literal(nameOf(kCloudNames, cloud))};
  const auto addList = [&](std::string_view keyword, const std::set<std::string>& items) {
    Names spelt;
    std::ranges::transform(items, std::back_inserter(spelt), literal);
    if (!items.empty()) arguments.push_back(fmt::format("{}=[{}]", keyword, join(spelt, ", ")));
  };
  const auto addMap = [&](std::string_view keyword,
                          const std::map<std::string, std::string>& items) {
    Names spelt;
    for (const auto& [key, value] : items) spelt.push_back(literal(key) + ": " + literal(value));
    if (!items.empty()) arguments.push_back(fmt::format("{}={{{}}}", keyword, join(spelt, ", ")));
  };
  std::map<Purpose, std::map<std::string, std::string>> inputs;
  std::set<std::string> optional;
  for (const Input& input : layout.inputs) {
    const std::string key = input.isFile ? input.local : joinedPath(input.local, "");
    inputs[input.purpose][key] = input.name;
    if (input.isOptional) optional.insert(key);
  }
  addMap("datasets", inputs[Purpose::Dataset]);
  addMap("weights", inputs[Purpose::Weights]);
  addList("optional", optional);
  if (needsDataset(layout)) arguments.emplace_back("needs_dataset=True");
  if (std::ranges::any_of(layout.reaches,
                          [&](const Reach& reach) { return layout.opensStagedArchive(reach); }))
    arguments.emplace_back("keeps_archives=True");
  addMap("options", optionsToAdd(layout));
  addList("declared", declaredArguments(layout.log));
  addList("linked", layout.linked);
  addList("folders", foldersToMake(layout));
  std::set<std::string> uploaded = layout.uploaded;
  std::erase_if(uploaded,
                [](const std::string& folder) { return liesIn(folder, "/cache/output"); });
  addList("also_upload", uploaded);
  const fs::path folder = entry.file->path.parent_path();
  if (layout.home != folder)
    arguments.push_back("start_in=" +
                        literal(layout.home.lexically_relative(folder).generic_string()));
  if (layout.home != layout.project)
    arguments.push_back("project=" +
                        literal(layout.project.lexically_relative(folder).generic_string()));
  if (const Cards cards = Cards::of(layout.log); cards.areSeveral())
    arguments.push_back("cards=" + literal(cards.mode));
  std::string line = fmt::format("openi_job.run({})", join(arguments, ", "));
  if (line.size() <= kWidestStartLine) return line;
  const std::string lines = linesLike(
      entry.tree(), kNoNode, fmt::format("openi_job.run(\n    {},\n)", join(arguments, ",\n    ")));
  return lines.substr(0, lines.size() - 1);
}

std::vector<FormField> taskForm(const Layout& layout, Cloud cloud, const std::string& bootFile,
                                const JobRequest& request) {
  const std::array<Message, 4> clusters{
      say("any OpenI cluster, with an image that has c2net", "任一启智集群，镜像中需带有 c2net"),
      say("Qizhi, with Ascend NPUs", "启智集群，昇腾 NPU"),
      say("C2Net, with Ascend NPUs", "智算网络集群，昇腾 NPU"),
      say("ModelArts, with an input called `data_url`, an output called `train_url`, and weights "
          "as `ckpt_url`",
          "ModelArts：输入参数名为 `data_url`，输出参数名为 `train_url`，权重参数名为 `ckpt_url`")};
  Names files{"openi_job.py"};
  std::ranges::transform(layout.shipped, std::back_inserter(files), shownPath);
  return {
      {"cluster", say("Cluster", "集群"), clusters[static_cast<std::size_t>(cloud)]},
      {"boot_file", say("Boot file", "启动文件"), {bootFile}},
      {"datasets", say("Datasets", "数据集"),
       selection(layout, Purpose::Dataset, request.datasets)},
      {"models", say("Models", "模型"), selection(layout, Purpose::Weights, request.models)},
      {"parameters", say("Run parameters", "运行参数"), parameters(layout)},
      {"cards", say("Cards", "卡数"),
       Cards::of(layout.log).areSeveral()
           ? say("one or several", "一张或多张均可")
           : say("one process runs; to train on several cards, add --distributed",
                 "只运行一个进程；如需多卡训练，请加上 --distributed")},
      {"files", say("Commit with the code", "需随代码提交"), {"`" + join(files, "`, `") + "`"}}};
}

}  // namespace att::openi
