#include "analyzer/engine/rule_set.h"

#include <algorithm>

#include "analyzer/engine/api_tables.h"
#include "analyzer/engine/pack_reader.h"
#include "analyzer/source/discovery.h"
#include "analyzer/source/source_text.h"
#include "rules/embedded.h"

namespace att {
namespace {

std::vector<fs::path> packsUnder(const fs::path& folder) {
  std::vector<fs::path> packs;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (isOneOf(entry.path().extension().string(), {".yaml", ".yml"}))
      packs.push_back(entry.path());
  }
  std::ranges::sort(packs);
  return packs;
}

}  // namespace

RuleSet::RuleSet() {
  knowledge_.isListed = [](std::string_view name) { return ApiTables::builtIn().lists(name); };
  for (const auto& row : readTable("python_names.tsv")) {
    if (row[1] == "module") knowledge_.standardLibrary.emplace(row[0]);
    if (row[1] == "builtin") knowledge_.names.insert("builtins." + std::string(row[0]));
  }
  for (const auto& row : readTable("tensor_results.tsv")) {
    knowledge_.results.emplace(row[0], Result{.kind = Kind::Tensor});
  }
  // In order of their names, so api.yaml has defined its snippets before the packs beside it.
  for (const CompiledPack& pack : embeddedPacks()) {
    loadPack(PackNode::ofTree(std::string(pack.path),
                              {{pack.nodes.begin(), pack.nodes.end()}, std::string(pack.texts)},
                              true));
  }
}

void RuleSet::load(const fs::path& path) {
  const std::vector<fs::path> packs = isFolder(path) ? packsUnder(path) : std::vector{path};
  if (packs.empty())
    throw Failure(say("{}: no .yaml rule pack in this folder", "{}：该目录中没有 .yaml 规则包",
                      path.string()));
  for (const fs::path& pack : packs) loadText(pack.string(), readText(pack));
}

void RuleSet::loadText(const std::string& file, const std::string& text) {
  loadPack(PackNode::parse(file, text));
  addedTexts_ =
      digestOf(fmt::format("{} {} {}\n{}", addedTexts_.high, addedTexts_.low, file, text));
}

void RuleSet::loadPack(const PackNode& pack) {
  const bool isOneRule = pack["id"] || pack["match"];
  if (!isOneRule)
    pack.allowKeys({"format", "pack", "framework", "api", "snippets", "facts", "regions", "rules"});
  if (pack["format"].count().value_or(1) != 1) {
    pack["format"].refuse(say("this pack needs a newer att-migrate; this one reads format 1",
                              "该规则包需要更新版本的 att-migrate；当前版本只能读取格式 1"));
  }
  readKnowledge(pack["api"], knowledge_);
  for (const auto& [name, code] : pack["snippets"].entries()) {
    const Snippet snippet{name.text(), code.text(), static_cast<int>(snippets_.size())};
    if (!snippets_.emplace(snippet.name, snippet).second) {
      name.refuse(
          say("the snippet `{}` is already defined", "代码片段 `{}` 已有定义", snippet.name));
    }
  }
  vocabulary_.dialects.clear();
  for (const auto& [framework, dialect] : knowledge_.dialects)
    vocabulary_.dialects.push_back(framework);
  std::ranges::sort(vocabulary_.dialects);
  vocabulary_.snippets.clear();
  for (const auto& [name, snippet] : snippets_) vocabulary_.snippets.push_back(name);
  std::ranges::sort(vocabulary_.snippets);

  const std::string packName =
      pack["pack"] ? pack["pack"].text() : fs::path(pack.file()).stem().string();
  const auto add = [&](const PackNode& node, Rule::Role role) {
    Rule read = readRule(node, role, vocabulary_);
    // Several packs may add to one fact or region.
    if (const Rule* earlier = role == Rule::Role::Finding ? find(read.id) : nullptr) {
      node["id"].refuse(say("the rule `{}` is already defined in the pack `{}`",
                            "规则 `{}` 已在规则包 `{}` 中定义", read.id, earlier->pack));
    }
    if (role == Rule::Role::Region) vocabulary_.regions.push_back(read.id);
    Rule& rule =
        (role == Rule::Role::Finding ? rules_ : definitions_).emplace_back(std::move(read));
    rule.pack = packName;
    if (role == Rule::Role::Finding) byId_.emplace(rule.id, &rule);
    rule.framework = pack["framework"].text();
    for (Pattern& pattern : rule.patterns) pattern.rule = &rule;
  };
  for (const PackNode& node : pack["facts"].items()) add(node, Rule::Role::Fact);
  for (const PackNode& node : pack["regions"].items()) add(node, Rule::Role::Region);
  for (const PackNode& node : isOneRule ? pack.items() : pack["rules"].items())
    add(node, Rule::Role::Finding);
}

const Rule* RuleSet::find(std::string_view id) const {
  const Rule* const* found = lookup(byId_, id);
  return found != nullptr ? *found : nullptr;
}

bool isNamed(const Rule& rule, std::string_view name) {
  return isOneOf(name, {rule.id, rule.category, rule.pack});
}

std::optional<Message> RuleSet::objectionTo(std::string_view name) const {
  if (contains(kCategories, name) ||
      std::ranges::any_of(rules_, [&](const Rule& rule) { return isNamed(rule, name); }))
    return std::nullopt;
  std::vector<std::string_view> known(kCategories.begin(), kCategories.end());
  for (const Rule& rule : rules_) known.insert(known.end(), {rule.id, rule.pack});
  return say("no rule, category or pack is called `{}`; the nearest is `{}`",
             "没有名为 `{}` 的规则、类别或规则包；最接近的是 `{}`", name, nearest(name, known));
}

std::vector<const Rule*> RuleSet::choose(const Names& select, const Names& ignore) const {
  for (const Names* names : {&select, &ignore}) {
    for (const std::string& name : *names) {
      if (const std::optional<Message> objection = objectionTo(name)) throw Failure(*objection);
    }
  }
  std::vector<const Rule*> chosen;
  for (const Rule& rule : rules_) {
    const auto namesIt = [&](const std::string& name) { return isNamed(rule, name); };
    if ((select.empty() || std::ranges::any_of(select, namesIt)) &&
        std::ranges::none_of(ignore, namesIt))
      chosen.push_back(&rule);
  }
  return chosen;
}

}  // namespace att
