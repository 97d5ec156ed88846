#include <algorithm>

#include "analyzer/engine/matcher.h"
#include "analyzer/semantic/device_words.h"

#include <set>

namespace att {
namespace {

class DocumentMatcher {
 public:
  DocumentMatcher(const RunContext& run, const Knowledge& knowledge, const fs::path& path,
                  const SourceText& source, FileMatches& matches)
      : run_(run), knowledge_(knowledge), path_(path), source_(source), matches_(matches) {}

  /// A list that has the NPU among other values offers devices, and selects none.
  void findChoices(std::span<const Entry> entries) {
    for (std::size_t at = 1; at < entries.size() && knowledge_.hasDialect(); ++at) {
      if (entries[at].keyRange.begin != entries[at - 1].keyRange.begin) continue;
      for (const Entry& item : entries.subspan(at - 1, 2)) {
        if (!item.isShell && namesNpu(knowledge_, deviceWords(knowledge_, item.value.value_or(""))))
          choices_.insert(item.keyRange.begin);
      }
    }
  }

  void match(const Entry& entry) {
    if (entry.kind == Entry::Kind::Alias) return store(fieldRead(entry.value.value_or("")), entry);
    if (entry.kind != Entry::Kind::Setting && run_.index.asksAbout(entry.key))
      matches_.mentions.try_emplace(entry.key);
    if (entry.kind == Entry::Kind::Variable) return offer(SiteKind::Env, entry.key, entry, kNoCell);
    if (entry.kind == Entry::Kind::Requirement)
      return offer(SiteKind::Requirement, entry.key, entry, kNoCell);
    offer(SiteKind::Setting, entry.key, entry, kNoCell);
    const std::vector<std::string> words = deviceWords(knowledge_, entry.value.value_or(""));
    const std::optional<Domain> domain = cudaDomain(knowledge_, words);
    if (!domain && !(knowledge_.hasDialect() && namesNpu(knowledge_, words))) return;
    const Cell cell = cellNamed({"setting", path_.generic_string()}, entry.valueRange.begin);
    store(cell, entry);
    if (choices_.contains(entry.keyRange.begin))
      return matches_.flow.seeds.push_back({cell, meets::kNpuName, 0});
    if (!domain) return matches_.flow.seeds.push_back({cell, meets::kNpuSetting, 0});
    if (isInDialect(knowledge_, words))
      matches_.flow.seeds.push_back({cell, meets::kDialectName, 0});
    const bool isPosition = knowledge_.positions(*domain).parameters.contains(toLower(entry.key));
    const bool isCertain = isPosition && (entry.isArgument || *domain == Domain::Backend);
    matches_.flow.literals.push_back({cell, *domain});
    matches_.flow.seeds.push_back(
        {cell, holds::kText | holds::kSetting, isCertain ? used::anywhereAs(*domain) : FlowBits()});
    offer(SiteKind::Setting, "<" + nameKind(knowledge_, *domain, words) + ">", entry, cell);
  }

 private:
  void store(Cell value, const Entry& entry) {
    for (const Cell place :
         {fieldWrite(entry.key), fieldRead(entry.key), commandLineFlag(entry.key)}) {
      matches_.flow.edges.push_back({value, place, FlowGraph::Link::Copy});
    }
  }

  [[nodiscard]] bool passes(const Pattern& pattern, const Entry& entry) const {
    const Value value = entry.value ? Value::constant(Kind::String, *entry.value) : Value();
    const auto holds = [&](const ValueTest& test) {
      return testValue(test, value, knowledge_) == Answer::Yes;
    };
    const auto isIn = [&](std::string_view context) {
      const bool wanted = !context.starts_with("not ");
      return (context.ends_with("top-level") && entry.ownsLine == wanted) ||
             (context.ends_with("optional") && entry.isIncidental == wanted);
    };
    return (pattern.apis.empty() || matchesName(pattern.apis, toLower(entry.key))) &&
           std::ranges::all_of(pattern.where, holds) && std::ranges::all_of(pattern.context, isIn);
  }

  void offer(SiteKind kind, std::string_view key, const Entry& entry, Cell cell) {
    if (!run_.index.wants(kind, key)) return;
    const std::size_t site = matches_.candidates.size();
    for (const Pattern* pattern : run_.index.patternsFor(kind, key)) {
      if (!passes(*pattern, entry)) continue;
      if (const Rule& rule = *pattern->rule; rule.role == Rule::Role::Fact) {
        if (kind == SiteKind::Setting && !pattern->allow) matches_.mentions.try_emplace(rule.id);
        continue;
      }
      matches_.candidates.add(run_, path_, candidateOf(pattern, site, key, entry, cell));
    }
  }

  [[nodiscard]] Candidate candidateOf(const Pattern* pattern, std::size_t site,
                                      std::string_view key, const Entry& entry, Cell cell) const {
    Candidate candidate{pattern, site, {}, cell};
    if (pattern->usedAny != 0 || pattern->usedNone != 0) {
      candidate.flowTests.push_back(
          {.cell = cell, .usedAny = pattern->usedAny, .usedNone = pattern->usedNone});
    }
    if (pattern->allow) return candidate;
    const ByteRange range = pattern->site == SiteKind::Setting || !pattern->reportAt.empty()
                                ? entry.valueRange
                                : entry.keyRange;
    candidate.subject = Subject::of(entry.key, range.in(source_.text()));
    const std::optional<FixRecipe>& recipe =
        run_.target.style == Style::Portable ? pattern->portableFix : pattern->fix;
    if (recipe && entry.editable) candidate.finding.fix = fixOf(*recipe, entry);
    // A Dockerfile or a portable config is only reported, and must not hold up the code's names.
    const bool holdsUp =
        entry.editable && key.starts_with("<" + knowledge_.dialect.framework + "-");
    if (!candidate.finding.fix && !holdsUp) candidate.literal = kNoCell;
    locate(candidate.finding, source_, range);
    return candidate;
  }

  [[nodiscard]] std::optional<Fix> fixOf(const FixRecipe& recipe, const Entry& entry) const {
    const std::string_view text = source_.text();
    const std::string_view written = entry.valueRange.in(text);
    Fix fix{replaceWords(text, entry.valueRange, recipe.words), {}, recipe.safe};
    const auto filled = [&](const std::string& code) {
      const std::string_view release = written.substr(0, written.find('+'));
      return replaceAll(replaceAll(code, "$it", entry.keyRange.in(text)), "$value", release);
    };
    if (!recipe.rename.empty()) fix.edits.push_back({entry.keyRange, filled(recipe.rename)});
    if (!recipe.replace.empty()) fix.edits.push_back({entry.valueRange, filled(recipe.replace)});
    if (!recipe.alsoSet.empty() && entry.isShell && entry.valueRange.end != 0 &&
        !hasSubstring(written, "$(") && !hasSubstring(written, "`")) {
      fix.edits.push_back(alsoSet(recipe.alsoSet, entry));
    }
    if (!recipe.after.empty() && entry.ownsLine) {
      const auto end =
          static_cast<std::uint32_t>(std::min(text.find('\n', entry.keyRange.end), text.size()));
      fix.edits.push_back(insertion(end, "\n" + filled(recipe.after)));
    }
    return fix.edits.empty() ? std::nullopt : std::optional(fix);
  }

  [[nodiscard]] Edit alsoSet(const std::string& variable, const Entry& entry) const {
    const std::string assignment =
        variable + "=" + std::string(entry.valueRange.in(source_.text()));
    // A magic takes one variable.
    const std::string_view line = source_.lineAt(entry.keyRange.begin);
    const std::string_view lead = line.substr(0, line.find(entry.key));
    return insertion(entry.valueRange.end,
                     (trim(lead).starts_with('%') ? "\n" + std::string(lead) : " ") + assignment);
  }

  const RunContext& run_;
  const Knowledge& knowledge_;
  const fs::path& path_;
  const SourceText& source_;
  FileMatches& matches_;
  std::set<std::uint32_t> choices_;  // Where their keys start.
};

}  // namespace

void matchDocument(const RunContext& run, const Knowledge& knowledge, const fs::path& path,
                   const SourceText& source, const std::vector<Entry>& entries,
                   FileMatches& matches) {
  mentionDialect(knowledge.dialect, matches);
  for (const std::string word : {"gpu", "default"}) {
    if (hasSubstring(toLower(path.filename().string()), word))
      matches.mentions.try_emplace("named-for-" + word);
  }
  DocumentMatcher matcher(run, knowledge, path, source, matches);
  matcher.findChoices(entries);
  for (const Entry& entry : entries) matcher.match(entry);
}

}  // namespace att
