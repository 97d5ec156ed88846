#include <algorithm>

#include "analyzer/checks/checks.h"
#include "analyzer/engine/api_tables.h"
#include "analyzer/engine/job_checks.h"
#include "analyzer/engine/pack_reader.h"
#include "analyzer/engine/site_keys.h"
#include "analyzer/engine/symptoms.h"
#include "analyzer/engine/templates.h"

namespace att {
namespace {

MentionTest readMentions(const PackNode& node) {
  if (!node) return {};
  node.allowKeys({"uses", "uses_all", "lacks"});
  return {node["uses"].texts(), node["uses_all"].texts(), node["lacks"].texts()};
}

Message readMessage(const PackNode& node) {
  if (!node) return {};
  Message message = node.message();
  for (const std::string* text : {&message.en, &message.zh}) {
    for (const std::string& name : placeholdersIn(*text)) {
      if (contains(kPlaceholders, name)) continue;
      node.refuse(say("unknown placeholder `{{{}}}`; the nearest valid one is `{{{}}}`",
                      "未知的占位符 `{{{}}}`；最接近的有效占位符是 `{{{}}}`", name,
                      nearest(name, {kPlaceholders.begin(), kPlaceholders.end()})));
    }
  }
  return message;
}

void readSite(const PackNode& node, const Vocabulary& vocabulary, Pattern& pattern) {
  for (std::size_t index = 0; index < kSiteKeys.size(); ++index) {
    const PackNode names = node[kSiteKeys[index]];
    if (!names) continue;
    if (!pattern.names.empty()) {
      names.refuse(say("`{}` and `{}` cannot stand in one pattern",
                       "`{}` 和 `{}` 不能写在同一个模式中", nameOf(kSiteKeys, pattern.site),
                       kSiteKeys[index]));
    }
    pattern.site = static_cast<SiteKind>(index);
    pattern.names = names.texts();
    std::vector<std::string_view> choices;
    Names nameKinds;
    if (pattern.site == SiteKind::String) {
      nameKinds = {"device", "backend"};
      for (const std::string& framework : vocabulary.dialects)
        nameKinds.insert(nameKinds.end(), {framework + "-device", framework + "-backend"});
      choices.assign(nameKinds.begin(), nameKinds.end());
    }
    if (pattern.site == SiteKind::CudaName) choices = ApiTables::builtIn().cudaGroups();
    if (pattern.site == SiteKind::Support) choices = supportVerdicts();
    if (pattern.site == SiteKind::Syntax) choices.assign(kSyntaxNames.begin(), kSyntaxNames.end());
    if (pattern.site == SiteKind::Check) {
      for (const Check& check : allChecks()) choices.push_back(check.name);
      choices.insert(choices.end(), kJobChecks.begin(), kJobChecks.end());
    }
    if (!choices.empty()) std::ignore = names.each<std::size_t>(choices);
  }
  if (pattern.names.empty()) {
    node.refuse(say("a pattern needs a place to match, such as `call`, `name` or `import`",
                    "模式需要指明匹配位置，例如 `call`、`name` 或 `import`"));
  }
}

std::string readVersions(const PackNode& node) {
  if (node && !satisfies({}, node.text()).has_value()) {
    node.refuse(say("`{}` is not a version range such as \">=2.1,<2.6\"",
                    "`{}` 不是形如 \">=2.1,<2.6\" 的版本范围", node.text()));
  }
  return node.text();
}

Names readRegions(const PackNode& node, const Vocabulary& vocabulary) {
  if (!node) return {};
  std::ignore = node.each<std::size_t>(
      std::vector<std::string_view>(vocabulary.regions.begin(), vocabulary.regions.end()));
  return node.texts();
}

std::optional<Formula> readFormula(const PackNode& node) {
  std::optional<Formula> formula = node ? Formula::parse(node.text()) : std::nullopt;
  if (node && !formula)
    node.refuse(
        say("a formula is made of names, calls and `|`", "公式只能由名称、调用和 `|` 组成"));
  return formula;
}

void readTarget(const PackNode& node, Pattern& pattern) {
  if (!node) return;
  node.allowKeys({"torch", "paddle", "mindspore", "chip", "style", "platform", "assume_graph"});
  pattern.torchVersions = readVersions(node["torch"]);
  pattern.paddleVersions = readVersions(node["paddle"]);
  pattern.mindsporeVersions = readVersions(node["mindspore"]);
  pattern.assumeGraph = node["assume_graph"].flag();
  pattern.chips = node["chip"].each<Chip>(kChipNames);
  pattern.clouds = node["platform"].each<Cloud>(kCloudNames);
  pattern.styles = node["style"].each<Style>(kStyleNames);
}

Names readContext(const PackNode& node) {
  if (!node) return {};
  Names spellings;
  for (const std::string_view word : kContexts) {
    spellings.emplace_back(word);
    spellings.push_back("not " + std::string(word));
  }
  std::ignore =
      node.each<std::size_t>(std::vector<std::string_view>(spellings.begin(), spellings.end()));
  return node.texts();
}

/// A key is looked up in the pattern, then in one of the rule's grades, then in the rule.
Pattern readPattern(const PackNode& node, const PackNode& grade, const PackNode& rule,
                    const Vocabulary& vocabulary) {
  std::vector<std::string_view> keys{"when",     "program", "file",   "region", "outside",
                                     "severity", "note",    "detail", "allow"};
  grade.allowKeys(keys);
  keys.insert(keys.end(),
              {"where",    "arguments", "receiver", "of",       "inside",          "under",
               "is",       "used",      "unused",   "stored",   "formula",         "tested",
               "untested", "controls",  "function", "earlier",  "later",           "calls_into",
               "stop",     "at",        "fix",      "portable", "patched_by_shim", "alone"});
  keys.insert(keys.end(), kSiteKeys.begin(), kSiteKeys.end());
  node.allowKeys(keys);
  const auto ownOrRules = [&](std::string_view key) {
    if (PackNode own = node[key]) return own;
    if (PackNode graded = grade[key]) return graded;
    return rule[key];
  };

  Pattern pattern{
      .argumentCount = node["arguments"].count(),
      .receiverKinds = node["receiver"].each<Kind>(kKindNames),
      .apis = node["of"].texts(),
      .inside = node["inside"].texts(),
      .under = node["under"].texts(),
      .context = readContext(node["is"]),
      .usedAny = readUses(node["used"]),
      .usedNone = readUses(node["unused"]),
      .stored = node["stored"].flag(),
      .formula = readFormula(node["formula"]),
      .tested = readRegex(node["tested"]),
      .untested = readRegex(node["untested"]),
      .function = readMentions(node["function"]),
      .earlier = readMentions(node["earlier"]),
      .later = readMentions(node["later"]),
      .file = readMentions(ownOrRules("file")),
      .program = readMentions(ownOrRules("program")),
      .regions = readRegions(ownOrRules("region"), vocabulary),
      .outside = readRegions(ownOrRules("outside"), vocabulary),
      .callsInto = readRegions(node["calls_into"], vocabulary),
      .allow = ownOrRules("allow").flag().value_or(false),
      .stops = node["stop"].flag().value_or(false),
      .patchedByShim = ownOrRules("patched_by_shim").flag().value_or(false),
      .fixesAlone = node["alone"].flag().value_or(false),
      .reportAt = node["at"].text(),
      .severity = ownOrRules("severity")
                      ? static_cast<Severity>(ownOrRules("severity").oneOf(kSeverityNames))
                      : Severity::Advice,
      .note = readMessage(ownOrRules("note")),
      .detail = readMessage(ownOrRules("detail"))};
  readSite(node, vocabulary, pattern);
  for (const PackNode& item : node["controls"].items()) pattern.controls.push_back(readRegex(item));
  readTarget(ownOrRules("when"), pattern);
  for (const auto& [parameter, test] : node["where"].entries()) {
    pattern.where.push_back(readValueTest(test));
    pattern.where.back().parameter = parameter.text();
  }
  if (pattern.allow) return pattern;
  constexpr std::array<std::string_view, 2> kShorthands{"none", "same"};
  const PackNode fix = ownOrRules("fix");
  if (fix.isMap() || (fix && fix.oneOf(std::span(kShorthands).first(1)) != 0)) {
    pattern.fix = readFix(fix, pattern, vocabulary.snippets);
  }
  if (const PackNode portable = ownOrRules("portable"); portable.isMap()) {
    pattern.portableFix = readFix(portable, pattern, vocabulary.snippets);
  } else if (portable && portable.oneOf(kShorthands) == 1) {
    pattern.portableFix = pattern.fix;
  }
  return pattern;
}

Names readSymptoms(const PackNode& node) {
  Names symptoms;
  for (const PackNode& item : node.items()) {
    symptoms.emplace_back(trim(item.text()));
    if (!isSpecificSymptom(symptoms.back())) {
      item.refuse(say("a symptom needs at least four characters in a row without a `*`",
                      "症状中至少要有连续四个不含 `*` 的字符"));
    }
    if (hasSubstring(symptoms.back(), "\n"))
      item.refuse(say("a symptom must fit on one line", "症状必须写在同一行内"));
  }
  return symptoms;
}

}  // namespace

Rule readRule(const PackNode& node, Rule::Role role, const Vocabulary& vocabulary) {
  const bool reports = role == Rule::Role::Finding;
  if (reports) {
    node.allowKeys({"id", "category", "severity", "summary", "message", "reason", "remedy", "link",
                    "match", "grades", "when", "program", "region", "fix", "portable",
                    "patched_by_shim", "symptoms"});
  } else {
    node.allowKeys({"id", "message", "match", "when", "unconditional"});
  }
  Rule rule{
      .role = role,
      .onlyUnconditional = node["unconditional"].flag().value_or(false),
      .id = node.required("id").text(),
      .category = node["category"] ? std::string(kCategories[node["category"].oneOf(kCategories)])
                                   : "operator",
      .severity = reports ? static_cast<Severity>(node.required("severity").oneOf(kSeverityNames))
                          : Severity::Advice,
      .summary = node["summary"].message(),
      .message = readMessage(node.required("message")),
      .reason = node["reason"].message(),
      .remedy = readMessage(node["remedy"]),
      .link = node["link"].text(),
      .symptoms = readSymptoms(node["symptoms"])};
  if (rule.id.empty() ||
      rule.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    node["id"].refuse(say("a rule id is made of lower-case letters, digits and dashes",
                          "规则 id 只能包含小写字母、数字和连字符"));
  }
  if (rule.summary.empty()) rule.summary = rule.message;
  const std::vector<PackNode> patterns = node.required("match").items();
  rule.patterns.reserve(patterns.size() * std::max<std::size_t>(node["grades"].items().size(), 1));
  for (const PackNode& pattern : patterns) {
    // A pattern with a severity of its own, or one that allows, is not graded.
    const bool isGraded = node["grades"] && !pattern["severity"] && !pattern["allow"];
    for (const PackNode& grade :
         isGraded ? node["grades"].items() : std::vector{node["no grade"]}) {
      rule.patterns.push_back(readPattern(pattern, grade, node, vocabulary));
    }
    if (role == Rule::Role::Fact && rule.patterns.back().dependsOnOtherCode()) {
      pattern.refuse(say("a fact can depend only on its own place", "事实只能依赖于它所在的位置"));
    }
  }
  if (rule.patterns.empty())
    node["match"].refuse(say("`match` has no pattern", "`match` 中没有任何模式"));
  return rule;
}

}  // namespace att
