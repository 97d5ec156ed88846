
#include "analyzer/engine/pack_reader.h"

namespace att {
namespace {

constexpr int kDeepestNegation = 4;

FlowBits readBits(const PackNode& node,
                  const std::vector<std::pair<std::string_view, FlowBits>>& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& [name, bit] : table) names.push_back(name);
  FlowBits bits = 0;
  for (const PackNode& item : node.items()) bits |= table[item.oneOf(names)].second;
  return bits;
}

FlowBits readHolds(const PackNode& node) {
  return readBits(node, {{"integer", holds::kInteger},
                         {"string", holds::kText},
                         {"none", holds::kNone},
                         {"device", holds::kDevice},
                         {"other", holds::kOther},
                         {"setting", holds::kSetting},
                         {"device-name", holds::kDeviceName},
                         {"rewritten-name", holds::kRewrittenText}});
}

Bounds readBounds(const PackNode& node) {
  constexpr std::array<std::pair<std::string_view, Operator>, 4> kSigns{
      {{"<=", Operator::LessEqual},
       {">=", Operator::GreaterEqual},
       {"<", Operator::Less},
       {">", Operator::Greater}}};
  Bounds bounds;
  for (const PackNode& item : node.items()) {
    const std::string text = item.text();
    const auto* const sign = std::ranges::find_if(
        kSigns, [&](const auto& known) { return text.starts_with(known.first); });
    const bool hasSign = sign != kSigns.end();
    const auto limit = parseNumber<double>(text.substr(hasSign ? sign->first.size() : 0));
    if (!limit)
      item.refuse(say("expected a number such as 1 or \">6\", not `{}`",
                      "此处应为形如 1 或 \">6\" 的数值，而不是 `{}`", text));
    bounds.push_back({hasSign ? sign->second : Operator::Equal, *limit});
  }
  return bounds;
}

ValueTest readTestAtDepth(const PackNode& node, int depth) {
  if (!node.isMap()) return {.values = node.texts()};
  node.allowKeys({"position", "present", "by_keyword", "value", "name", "kind", "placement",
                  "dtype", "rank", "number", "length", "varies", "matches", "source",
                  "ascending_list", "holds", "may_hold", "not"});
  ValueTest test{.position = node["position"].count(),
                 .present = node["present"].flag(),
                 .byKeyword = node["by_keyword"].flag(),
                 .values = node["value"].texts(),
                 .names = node["name"].texts(),
                 .kinds = node["kind"].each<Kind>(kKindNames),
                 .placements = node["placement"].each<Placement>(kPlacementNames),
                 .dtypes = node["dtype"].texts(),
                 .rank = readBounds(node["rank"]),
                 .number = readBounds(node["number"]),
                 .length = readBounds(node["length"]),
                 .variations = node["varies"].each<Variation>(kVariationNames),
                 .regex = readRegex(node["matches"]),
                 .source = readRegex(node["source"]),
                 .ascendingList = node["ascending_list"].flag(),
                 .holdsOnly = readHolds(node["holds"]),
                 .mayHold = readHolds(node["may_hold"])};
  if (depth > 0 && (test.holdsOnly != 0 || test.mayHold != 0)) {
    node.refuse(say("`holds` and `may_hold` cannot stand under `not`",
                    "`holds` 和 `may_hold` 不能写在 `not` 之下"));
  }
  if (const PackNode negated = node["not"]) {
    if (depth == kDeepestNegation)
      negated.refuse(say("`not` is nested too deeply", "`not` 嵌套过深"));
    test.negated.push_back(readTestAtDepth(negated, depth + 1));
  }
  return test;
}

}  // namespace

FlowBits readUses(const PackNode& node) {
  return readBits(node, {{"as-device", used::kAsDevice},
                         {"as-backend", used::kAsBackend},
                         {"as-text", used::kAsText},
                         {"as-input", used::kAsInput},
                         {"called", used::kCalled},
                         {"out-of-sight", used::kOutOfSight},
                         {"by-other-runtime", used::kByOtherRuntime},
                         {"in-device-test", used::kInDeviceTest},
                         {"by-api", used::kAtPosition},
                         {"beyond-shim", used::kBeyondShim},
                         {"beside-npu-name", meets::kNpuName},
                         {"beside-npu-setting", meets::kNpuSetting},
                         {"upper-cased", meets::kUpperCase}});
}

std::shared_ptr<const Regex> readRegex(const PackNode& node) {
  if (!node) return nullptr;
  auto regex = std::make_shared<const Regex>(node.text());
#ifdef NDEBUG
  // Compiling is slow, and the tests' debug build has checked these.
  if (node.isBuiltIn()) return regex;
#endif
  if (const std::optional<std::string> fault = regex->fault())
    node.refuse(say("invalid regular expression: {}", "正则表达式无效：{}", *fault));
  return regex;
}

ValueTest readValueTest(const PackNode& node) { return readTestAtDepth(node, 0); }

}  // namespace att
