#include "analyzer/engine/settle.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyzer/engine/dialect_flows.h"
#include "analyzer/engine/regions.h"

namespace att {
namespace {

constexpr std::size_t kMostRelated = 5;

/// Fields of one name share a place in the flow graph, even in programs that have nothing to do
/// with each other. Only a config can really tie those together.
void splitGroups(std::vector<Finding>& findings,
                 const std::vector<std::optional<std::size_t>>& families) {
  std::set<Cell> shared;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (!families[index]) shared.insert(findings[index].group);
  }
  for (std::size_t index = 0; index < findings.size(); ++index) {
    Cell& group = findings[index].group;
    if (group != kNoCell && !shared.contains(group))
      group ^= cellNamed({"family"}, static_cast<std::uint32_t>(families[index].value_or(0)));
  }
}

class Settler {
 public:
  Settler(const RunContext& run, const std::vector<MatchedFile>& files, std::span<const Call> calls)
      : run_(run), files_(files), flows_(files), programs_(files), regions_(run, files, calls) {}

  std::vector<Finding> run() && {
    decide(Rule::Role::Region, [&](std::size_t file, const Prospect& start, const Within& within) {
      regions_.add(file, start, groundsOf(file, *start.pattern, within));
    });
    decide(Rule::Role::Finding, [&](auto&&... match) { addFinding(match...); });
    splitGroups(findings_, families_);
    sortFindings(findings_);
    return std::move(findings_);
  }

 private:
  using Within = std::optional<Regions::Membership>;

  void addFinding(std::size_t file, const Prospect& match, const Within& within) {
    const Pattern& pattern = *match.pattern;
    if (pattern.patchedByShim && programs_.mentioning(file, std::string(kShimModule)) != nullptr)
      return;
    // The shim makes CUDA look available, which would send such a program down its CUDA branch.
    const bool throughShim = pattern.patchedByShim && run_.target.style == Style::Shim &&
                             programs_.mentioning(file, std::string(kCudaBranchMention)) == nullptr;
    Finding& finding = findings_.emplace_back(files_[file].findingOf(run_, match, throughShim));
    std::ranges::move(groundsOf(file, pattern, within), std::back_inserter(finding.related));
    // The way here may never be taken.
    if (within && (within->conditional || match.standing.conditional))
      finding.severity = std::min(finding.severity, Severity::Warning);
    if (!pattern.fixesAlone) finding.group = flows_.groupOf(file, match);
    families_.push_back(programs_.familyOf(file));
  }

  /// Gives `accept` the first candidate that holds for each place and rule, unless it allows.
  template <typename Accept>
  void decide(Rule::Role role, Accept accept) {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      const Prospect* decided = nullptr;
      for (const Prospect& prospect : files_[file].prospects(run_, role)) {
        const Pattern& pattern = *prospect.pattern;
        const bool isDecided = decided != nullptr && decided->site == prospect.site &&
                               decided->pattern->rule == pattern.rule;
        Within within;
        if (isDecided || !holds(file, prospect, within)) continue;
        decided = &prospect;
        if (!pattern.allow) accept(file, prospect, within);
      }
    }
  }

  bool holds(std::size_t file, const Prospect& prospect, Within& within) {
    const Pattern& pattern = *prospect.pattern;
    if (!pattern.regions.empty() || !pattern.callsInto.empty()) {
      within = pattern.callsInto.empty()
                   ? regions_.find(pattern.regions, prospect.standing)
                   : regions_.find(pattern.callsInto, {prospect.target}, true);
      if (!within) return false;
    }
    const auto inFile = [&](const std::string& name) {
      return files_[file].mentions.contains(name);
    };
    const auto inProgram = [&](const std::string& name) {
      return programs_.mentioning(file, name) != nullptr;
    };
    const auto passes = [&](const FlowTest& test) {
      return test.passes(flows_.solutionFor(file, pattern));
    };
    return pattern.file.passes(inFile) && pattern.program.passes(inProgram) &&
           std::ranges::all_of(prospect.flowTests, passes) &&
           !regions_.find(pattern.outside, prospect.standing);
  }

  /// Why a match holds: the way into its region, and the facts of its program.
  std::vector<Related> groundsOf(std::size_t file, const Pattern& pattern, const Within& within) {
    std::vector<Related> grounds = within ? regions_.pathOf(*within) : std::vector<Related>();
    for (const Names* names : {&pattern.program.uses, &pattern.program.usesAll}) {
      for (const std::string& name : *names) {
        const MatchedFile* origin = programs_.mentioning(file, name);
        const Mention* mention = origin != nullptr ? lookup(origin->mentions, name) : nullptr;
        if (mention != nullptr && mention->fact != nullptr)
          grounds.push_back({origin->path, mention->line, mention->fact->message});
      }
    }
    return grounds;
  }

  const RunContext& run_;
  const std::vector<MatchedFile>& files_;
  DialectFlows flows_;
  Programs programs_;
  Regions regions_;
  std::vector<Finding> findings_;
  std::vector<std::optional<std::size_t>> families_;  // Of each finding.
};

}  // namespace

void tieGroups(std::vector<Finding>& findings) {
  std::map<Cell, std::vector<Finding*>> groups;
  for (Finding& finding : findings) {
    if (finding.group != kNoCell) groups[finding.group].push_back(&finding);
  }
  for (const auto& [group, members] : groups) {
    const auto blocker =
        std::ranges::find_if(members, [](const Finding* member) { return !member->fix; });
    for (Finding* member : members) {
      if (blocker != members.end() && member != *blocker) {
        member->dropFix();
        member->related.push_back({(*blocker)->path, (*blocker)->start.line,
                                   (*blocker)->silenced
                                       ? say("must change together with this, which is suppressed",
                                             "必须与此处一起修改，而此处已被抑制")
                                       : say("must change together with this, which needs a hand",
                                             "必须与此处一起修改，而此处需要手动处理")});
        continue;
      }
      for (const Finding* other : members) {
        if (member->related.size() == kMostRelated) break;
        if (other != member)
          member->related.push_back({other->path, other->start.line,
                                     say("changes together with this", "与此处一起修改")});
      }
    }
  }
}

std::vector<Finding> settle(const RunContext& run, const std::vector<MatchedFile>& files,
                            std::span<const Call> calls) {
  return Settler(run, files, calls).run();
}

}  // namespace att
