#include "analyzer/engine/matcher.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "analyzer/base/access_keys.h"
#include "analyzer/engine/api_tables.h"
#include "analyzer/engine/exports.h"
#include "analyzer/engine/fix_builder.h"
#include "analyzer/semantic/operation.h"

namespace att {
namespace {

class FileMatcher {
 public:
  FileMatcher(const FileContext& file, const fs::path& path, const SourceText& source)
      : file_(file), tree_(file.tree), path_(path), source_(source) {}

  FileMatches run() && {
    matches_.packages = packagesOf(file_.model);
    const auto isFramework = [&](const std::string& package) {
      return file_.model.knowledge().frameworks.contains(package);
    };
    if (std::ranges::any_of(matches_.packages, isFramework))
      matches_.mentions.try_emplace(std::string(kFrameworkMention));
    mentionDialect(file_.model.knowledge().dialect, matches_);
    findSites(file_, [&](const Site& site) { visit(site); }, places_);

    for (auto& [name, nodes] : places_) {
      matches_.mentions[name].line = lineOf(nodes.front());
      std::ranges::sort(nodes);
    }
    std::erase_if(found_, [&](const Match& match) {
      return !passesInFile(*match.pattern) ||
             !passesInFunction(*match.pattern, sites_[match.site].node);
    });
    for (Match& match : found_)
      matches_.candidates.add(file_.run, path_, candidateOf(std::move(match)));
    addCalls();
    if (file_.run.listsExports) matches_.exports = exportsOf(file_.model);
    if (file_.run.listsApiUses) matches_.apiUses = apiUsesOf(file_, source_);
    return std::move(matches_);
  }

 private:
  struct Match {
    const Pattern* pattern;
    std::size_t site;
    std::vector<FlowTest> flowTests;
  };

  [[nodiscard]] std::uint32_t lineOf(NodeId node) const {
    return source_.lineNumber(tree_.range(node).begin);
  }

  /// Of equal calls, a search only ever takes the first.
  void addCalls() {
    HashedSet seen;
    for (CallEdge& edge : file_.calls.edges()) {
      if (seen.insert(std::rotl(edge.from, 7) ^ edge.to ^ (edge.conditional ? 1 : 2)).second)
        matches_.calls.push_back(
            {edge.from, edge.to, std::move(edge.callee), 0, lineOf(edge.node), edge.conditional});
    }
  }

  [[nodiscard]] bool isForAnotherFramework(const Rule& rule) {
    if (rule.framework.empty()) return false;
    auto known =
        std::ranges::find(frameworks_, rule.framework, &std::pair<std::string_view, bool>::first);
    if (known != frameworks_.end()) return known->second;
    const StringSet& packages = matches_.packages;
    return frameworks_
        .emplace_back(rule.framework, matches_.mentions.contains(kFrameworkMention) &&
                                          !packages.contains(rule.framework) &&
                                          !packages.contains(rule.framework + "_npu"))
        .second;
  }

  void keep(const Site& site) {
    Site& kept = sites_.emplace_back(site);
    for (std::string_view* word : {&kept.key, &kept.name, &kept.api})
      *word = siteWords_.emplace_back(*word);
  }

  void visit(const Site& site) {
    const std::size_t siteNumber = sites_.size();
    const Rule* decided = nullptr;
    for (const Pattern* pattern :
         file_.run.index.patternsFor(site.kind, site.key, site.receiver != kNoNode)) {
      const Rule& rule = *pattern->rule;
      if (&rule == decided || isForAnotherFramework(rule)) continue;
      if (!pattern->regions.empty() && file_.calls.isTopLevel(site.node)) continue;
      std::optional<std::vector<FlowTest>> pending = checkPattern(file_, site, *pattern);
      if (!pending) continue;
      if (pending->empty() && !pattern->dependsOnOtherCode()) decided = &rule;
      if (rule.role != Rule::Role::Fact) {
        if (sites_.size() == siteNumber) keep(site);
        found_.push_back({pattern, siteNumber, std::move(*pending)});
      } else if (!pattern->allow) {
        places_[rule.id].push_back(site.node);
        matches_.mentions[rule.id].fact = &rule;
      }
    }
  }

  Candidate candidateOf(Match match) {
    const Site& site = sites_[match.site];
    Candidate candidate;
    candidate.pattern = match.pattern;
    candidate.site = match.site;
    candidate.flowTests = std::move(match.flowTests);
    const Pattern& pattern = *candidate.pattern;
    const bool isRegion = pattern.rule->role == Rule::Role::Region;
    const NodeId at = pattern.reportAt.empty() || isRegion
                          ? kNoNode
                          : argumentAt(file_, site, pattern, pattern.reportAt).node;
    const ByteRange range = at != kNoNode ? tree_.range(at) : site.range;
    if (!pattern.allow) {
      Subject& subject =
          candidate.subject.emplace(Subject::of(std::string(site.name), range.in(source_.text())));
      for (std::string* text : {&subject.name, &subject.text})
        *text = withoutKeys(std::move(*text), source_.accessKeys());
    }
    candidate.finding.standing = file_.calls.standingOf(site.node);
    if (isRegion) {
      candidate.target = unitEnteredAt(site, pattern);
    } else if (const NodeId call = site.call != kNoNode ? site.call : callTaking(tree_, site.node);
               call != kNoNode && !pattern.callsInto.empty()) {
      candidate.target = unitOfFunction(file_.calls.functionBehind(file_.model.valueOf(call + 1)));
    }
    if (pattern.allow) return candidate;

    // An input must be translated exactly when the names that it is compared with change.
    const bool translatesInput = file_.model.knowledge().hasOnlyDialect() && pattern.usedAny != 0 &&
                                 (site.kind == SiteKind::Option || site.kind == SiteKind::Check);
    if (site.kind == SiteKind::String || translatesInput)
      candidate.literal = file_.flow.cellOf(site.node);
    addOrigins(site, candidate);
    if (file_.run.target.style == Style::Shim && pattern.patchedByShim) {
      Finding& patched = candidate.throughShim.emplace(candidate.finding);
      patched.fix = buildShimImport(file_, site);
      locate(patched, source_, range);
    }
    candidate.finding.fix = buildFix(file_, site, pattern);
    locate(candidate.finding, source_, range);
    return candidate;
  }

  void addOrigins(const Site& site, Candidate& candidate) const {
    for (const ValueTest& test : candidate.pattern->where) {
      for (const Variation variation : test.variations) {
        const NodeId origin = sourceOfVariation(
            file_.model, argumentAt(file_, site, *candidate.pattern, test.parameter).value,
            variation);
        if (origin == kNoNode || lineOf(origin) == lineOf(site.node)) continue;
        candidate.finding.related.push_back(
            {path_, lineOf(origin), say("the value comes from here", "该值来自此处")});
        return;
      }
    }
  }

  /// The definition that a site decorates, the block that it opens, or the function that it is
  /// given.
  [[nodiscard]] Unit unitEnteredAt(const Site& site, const Pattern& pattern) const {
    const CallGraphBuilder& calls = file_.calls;
    if (site.kind == SiteKind::Define) return calls.unitOfBody(site.node);
    if (pattern.reportAt == "loop") {
      const NodeId loop =
          tree_.is(site.node, NodeKind::For) ? site.node : enclosingLoop(tree_, site.node);
      const NodeId owner =
          loop != kNoNode ? loop : file_.model.scopes().enclosingFunction(site.node);
      return owner != kNoNode ? calls.unitOfBody(owner) : kNoCell;
    }
    const NodeId whole = site.call != kNoNode ? site.call : site.node;
    const NodeId parent = tree_.parent(whole);
    if (tree_.is(parent, NodeKind::WithItem)) return calls.unitOfBody(tree_.parent(parent));
    NodeId given = parent;
    if (tree_.role(whole) != Role::Decorator) {
      if (site.call == kNoNode) return kNoCell;
      given = pattern.reportAt.empty() ? positionalArgument(tree_, site.call, 0)
                                       : argumentAt(file_, site, pattern, pattern.reportAt).value;
      // `torch.compile(mode=...)(f)`
      if (given == kNoNode && callOf(tree_, whole) != kNoNode)
        given = positionalArgument(tree_, callOf(tree_, whole), 0);
    }
    const Value& callable = file_.model.valueOf(given);
    return unitOfFunction(calls.functionBehind(
        callable.kind == Kind::Class ? file_.model.resolver().call(callable) : callable));
  }

  [[nodiscard]] bool passesInFile(const Pattern& pattern) const {
    // The shell lines of a notebook have yet to be read.
    return source_.notebook() != nullptr || pattern.file.passes([&](const std::string& name) {
      return matches_.mentions.contains(name);
    });
  }

  [[nodiscard]] bool passesInFunction(const Pattern& pattern, NodeId node) const {
    const Scopes& scopes = file_.model.scopes();
    const NodeId function = scopes.enclosingFunction(node);
    const NodeId first = function == kNoNode ? 0 : function;
    const auto mentionedIn = [&](NodeId begin, NodeId end, bool atSameDepth) {
      return [&, begin, end, atSameDepth](const std::string& name) {
        const std::vector<NodeId>* places = lookup(places_, name);
        if (places == nullptr) return false;
        for (auto at = std::ranges::lower_bound(*places, begin); at != places->end() && *at < end;
             ++at) {
          if (!atSameDepth || scopes.enclosingFunction(*at) == function) return true;
        }
        return false;
      };
    };
    return pattern.function.passes(mentionedIn(first, tree_[first].next, false)) &&
           pattern.earlier.passes(mentionedIn(first, node, true)) &&
           pattern.later.passes(mentionedIn(tree_[node].next, tree_[first].next, true));
  }

  const FileContext& file_;
  const Tree& tree_;
  const fs::path& path_;
  const SourceText& source_;
  FileMatches matches_;
  MentionPlaces places_;
  std::vector<std::pair<std::string_view, bool>> frameworks_;  // Whether each is another's.
  std::deque<Site> sites_;
  std::deque<std::string> siteWords_;
  std::vector<Match> found_;  // Still to be tested against what the file mentions.
};

}  // namespace

StringSet packagesOf(const Model& model) {
  const Tree& tree = model.tree();
  StringSet packages;
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (!tree.is(node, NodeKind::Alias)) continue;
    const NodeId statement = tree.parent(node);
    const Value module =
        model.importedModule(tree.is(statement, NodeKind::ImportFrom) ? statement : node);
    if (module.kind == Kind::External) packages.emplace(firstComponent(module.name));
  }
  return packages;
}

void mentionDialect(const DialectChoice& dialect, FileMatches& matches) {
  if (!dialect.framework.empty()) matches.mentions.try_emplace(dialect.framework + "-dialect");
  if (dialect.contested) matches.mentions.try_emplace("contested-dialect");
}

FileMatches matchFile(const RunContext& run, const fs::path& path, const SourceText& source,
                      const Model& model) {
  const ApiTables& tables = ApiTables::builtIn();
  const Version torch = run.target.torch;
  const Guards guards(model);
  const CallGraphBuilder calls(model, guards);
  FlowBuilder flow(model, guards);
  const ImportPlacer placer(model);
  NameSpeller speller(model, guards, placer,
                      {[&](std::string_view name) { return tables.importOf(name, torch); },
                       [&](std::string_view name) { return tables.counterpartOf(name, torch); }});
  const FileContext file{run, model, model.tree(), guards, calls, flow, placer, speller, source};
  FileMatches matches = FileMatcher(file, path, source).run();
  matches.flow = std::move(flow).finish();
  return matches;
}

}  // namespace att
