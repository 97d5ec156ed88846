#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/base/message.h"
#include "analyzer/engine/regex.h"
#include "analyzer/engine/target.h"
#include "analyzer/fixes/string_edits.h"
#include "analyzer/semantic/flow.h"
#include "analyzer/semantic/formula.h"
#include "analyzer/semantic/value.h"
#include "analyzer/semantic/variation.h"

// A rule as its pack states it. docs/rule-packs.md describes every key.

namespace att {

enum class Severity : std::uint8_t { Advice, Warning, Error };
inline constexpr std::array<std::string_view, 3> kSeverityNames{"advice", "warning", "error"};

inline constexpr std::array<std::string_view, 11> kCategories{
    "device", "operator", "dtype",     "package", "distributed", "env",
    "shape",  "graph",    "precision", "perf",    "openi"};

/// The sorts of place that a pattern can start from. Each is the key of that name in a pack.
enum class SiteKind : std::uint8_t {
  Call,
  Name,
  Assign,
  Member,
  Argument,
  Import,
  Env,
  Literal,
  String,
  CudaName,
  Support,
  Option,
  Check,
  Setting,
  Requirement,
  Operation,
  Syntax,
  Define,
};
inline constexpr std::array<std::string_view, 18> kSiteKeys{
    "call",  "name",    "assign",      "member",    "argument", "import",
    "env",   "literal", "string",      "cuda_name", "support",  "option",
    "check", "setting", "requirement", "operation", "syntax",   "define"};

using Names = std::vector<std::string>;  // A trailing `*` matches any rest.

bool matchesName(const Names& names, std::string_view name);

/// A test of a number, such as ">6" or "1".
struct Bound {
  Operator op = Operator::Equal;
  double limit = 0;

  [[nodiscard]] bool admits(double number) const;
};
using Bounds = std::vector<Bound>;  // Any of them.

/// What must be true of one argument, or of an assigned value. Unknown counts as a miss.
struct ValueTest {
  std::string parameter;
  std::optional<std::size_t> position;
  std::optional<bool> present;
  std::optional<bool> byKeyword;
  Names values;
  Names names;
  std::vector<Kind> kinds;
  std::vector<Placement> placements;
  Names dtypes;
  Bounds rank;
  Bounds number;
  Bounds length;
  std::vector<Variation> variations;
  std::shared_ptr<const Regex> regex;
  std::shared_ptr<const Regex> source;
  std::optional<bool> ascendingList;
  FlowBits holdsOnly = 0;
  FlowBits mayHold = 0;
  std::vector<ValueTest> negated;
};

/// What a file, or the program around it, must and must not mention.
struct MentionTest {
  Names uses;  // At least one.
  Names usesAll;
  Names lacks;  // All.

  [[nodiscard]] bool empty() const { return uses.empty() && usesAll.empty() && lacks.empty(); }
  template <typename Mentions>
  [[nodiscard]] bool passes(Mentions mentions) const {
    return (uses.empty() || std::ranges::any_of(uses, mentions)) &&
           std::ranges::all_of(usesAll, mentions) && std::ranges::none_of(lacks, mentions);
  }
};

/// Python source with `$name` in it, or text that becomes a Python literal.
struct Code {
  std::string text;
  bool isLiteralText = false;
};

struct FixRecipe {
  bool safe = true;
  bool removesImport = false;
  std::string rename;
  std::string replace;
  std::string guard;
  std::string after;
  std::string moveBefore;
  std::string alsoSet;
  std::string deviceCall;
  std::string define;  // Code that is wanted only for the snippets that it names.
  WordMap words;
  WordMap wordsAsCode;
  std::vector<std::pair<std::string, Code>> set;
  WordMap renameArguments;
  Names passByKeyword;
  Names passByPosition;
  Names remove;
  Names imports;
};

struct Rule;

struct Pattern {
  const Rule* rule = nullptr;
  SiteKind site = SiteKind::Call;
  Names names;

  std::vector<ValueTest> where;
  std::optional<std::size_t> argumentCount;
  std::vector<Kind> receiverKinds;
  Names apis;     // The outside API at the site: `of`.
  Names inside;   // Calls that the site is an argument of, at any depth.
  Names under;    // Context managers whose block holds it.
  Names context;  // Words of kContexts, each perhaps after "not ".
  FlowBits usedAny = 0;
  FlowBits usedNone = 0;
  std::optional<bool> stored;
  std::optional<Formula> formula;
  std::shared_ptr<const Regex> tested;
  std::shared_ptr<const Regex> untested;
  std::vector<std::shared_ptr<const Regex>> controls;  // All of them.
  MentionTest function;
  MentionTest earlier;  // In the same function, like the next.
  MentionTest later;
  MentionTest file;
  MentionTest program;
  Names regions;
  Names outside;
  Names callsInto;  // Regions that start at the function which the site calls.
  std::string torchVersions;
  std::string paddleVersions;
  std::string mindsporeVersions;
  std::optional<bool> assumeGraph;
  std::vector<Chip> chips;
  std::vector<Style> styles;
  std::vector<Cloud> clouds;

  bool allow = false;  // A match means that the rule does not apply.
  bool stops = false;  // In a region: it does not go into this function.
  bool patchedByShim = false;
  bool fixesAlone = false;
  std::string reportAt;
  Severity severity = Severity::Warning;
  Message note;
  Message detail;  // Follows the message.
  std::optional<FixRecipe> fix;
  std::optional<FixRecipe> portableFix;

  [[nodiscard]] bool appliesTo(const Target& target) const;
  /// True if its place alone cannot decide it.
  [[nodiscard]] bool dependsOnOtherCode() const;
};

inline constexpr std::array<std::string_view, 16> kContexts{
    "called", "guarded", "statement",   "pattern", "written", "optional", "on-host", "top-level",
    "key",    "unused",  "conditional", "by-name", "in-loop", "indexed",  "chained", "fallback"};

/// What earlier packs and sections have defined, and a rule may name.
struct Vocabulary {
  Names snippets;
  Names regions;
  Names dialects;
};

struct Rule {
  /// A fact and a region are matched like a rule, but only serve the conditions of others.
  enum class Role : std::uint8_t { Finding, Fact, Region };

  Role role = Role::Finding;
  bool onlyUnconditional = false;  // A region that ends at any `if`.
  std::string id;
  std::string pack;
  std::string framework;  // Files that import only another framework are skipped.
  std::string category;
  Severity severity = Severity::Warning;
  Message summary;
  Message message;  // With `{placeholders}`.
  Message reason;
  Message remedy;
  std::string link;
  Names symptoms;                 // Fragments of the errors that it foretells.
  std::vector<Pattern> patterns;  // At each place, the first that matches decides.

  [[nodiscard]] bool hasFix() const;
};

}  // namespace att
