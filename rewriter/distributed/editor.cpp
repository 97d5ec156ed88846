#include "rewriter/distributed/editor.h"

#include <algorithm>

#include "analyzer/engine/templates.h"
#include "analyzer/fixes/syntax_edits.h"

namespace att::distributed {

std::string Editor::spell(std::string_view code) {
  std::string spelt;
  for (const CodePart& part : splitCode(code)) {
    const auto found =
        std::ranges::find(recipe_.helpers, part.text, &std::pair<std::string, std::string>::first);
    if (!part.isVariable) {
      spelt += part.text;
    } else if (found != recipe_.helpers.end()) {
      spelt += helper(found->first, static_cast<std::size_t>(found - recipe_.helpers.begin()));
    } else if (const std::optional<std::string> module =
                   placer_.spellInSnippet(part.text, preamble_)) {
      spelt += *module;
    } else {
      // The file means something else by the name, as after `from copy import copy`.
      spelt += fmt::format("__import__(\"{}\")", part.text);
    }
  }
  return spelt;
}

std::string Editor::helper(const std::string& name, std::size_t order) {
  if (const std::string* known = lookup(helperNames_, name)) return *known;
  std::string free = name;
  const auto binds = [&](const Scope& scope) { return scope.variables.contains(free); };
  while (std::ranges::any_of(root_.model().scopes().all(), binds)) free += '_';
  helperNames_[name] = free;
  placer_.addSnippet(spell(recipe_.helpers[order].second), static_cast<int>(order), preamble_);
  return free;
}

void Editor::wrap(NodeId expression, std::string before, std::string after) {
  wrappers_.emplace(expression, std::move(before), std::move(after));
}

void Editor::nest(NodeId statement, const std::string& header) {
  if (!contains(headers_[statement], header)) headers_[statement].push_back(header);
}

std::string Editor::levels(NodeId statement, std::size_t count) const {
  // They go ahead of a line's own indentation, and a file may have blocks of tabs and of spaces.
  const Tree& tree = root_.tree();
  NodeId outermost = statement;
  for (const auto [outer, inner] : Surroundings(tree, statement)) {
    if (outer != 0 && tree.parent(outer) != 0) outermost = outer;
  }
  const NodeId body = tree.child(outermost, Role::Body);
  const std::string_view own = body != kNoNode ? indentationOf(tree, body) : "";
  if (own.starts_with('\t')) return std::string(count, '\t');
  const std::string spaces(4 * count, ' ');
  const std::string line = linesLike(tree, kNoNode, spaces);
  return !own.empty() && line.starts_with('\t') ? spaces : line.substr(0, line.size() - 1);
}

std::size_t Editor::depthOf(NodeId statement) const {
  std::size_t depth = 0;
  for (const auto& [outer, headers] : headers_)
    depth += outer != statement && root_.tree().within(statement, outer) ? headers.size() : 0;
  return depth;
}

std::vector<std::uint32_t> Editor::linesOf(NodeId statement) const {
  const Tree& tree = root_.tree();
  const std::vector<Place> nodes = root_.at(statement).subtree();
  std::vector<std::uint32_t> starts;
  for (std::uint32_t at = lineStart(tree, tree.range(statement).begin);
       at < tree.range(statement).end; at = afterLine(tree, at)) {
    const bool isInString = std::ranges::any_of(nodes, [&](Place node) {
      const ByteRange range = tree.range(node.node);
      return node.is(NodeKind::StringText) && range.begin < at && at <= range.end;
    });
    if (!isInString && tree.source()[at] != '\n') starts.push_back(at);
  }
  return starts;
}

std::vector<Edit> Editor::edits() const {
  enum class Turn : std::uint8_t { Close, After, Preamble, Before, Header, Indent, Open };
  const Tree& tree = root_.tree();
  std::multimap<std::tuple<std::uint32_t, Turn, std::int64_t>, std::string> insertions;
  const auto line = [&](NodeId statement, std::size_t deeper, const std::string& code) {
    return levels(statement, depthOf(statement) + deeper) + linesLike(tree, statement, code);
  };
  for (const auto& [node, before, after] : wrappers_) {
    insertions.insert({{tree.range(node).begin, Turn::Open, node}, before});
    const auto key = std::tuple(tree.range(node).end, Turn::Close, -std::int64_t{node});
    insertions.insert(insertions.lower_bound(key), {key, after});
  }
  for (const auto& [statement, lines] : before_) {
    for (const std::string& code : lines)
      insertions.insert({{lineStart(tree, tree.range(statement).begin), Turn::Before, 0},
                         line(statement, 0, code)});
  }
  for (const auto& [statement, lines] : after_) {
    const std::uint32_t end = afterLine(tree, tree.range(statement).end);
    for (const std::string& code : lines)
      insertions.insert({{end, Turn::After, 0},
                         (tree.source()[end - 1] == '\n' ? "" : "\n") + line(statement, 0, code)});
  }
  for (const auto& [statement, headers] : headers_) {
    const std::vector<std::uint32_t> starts = linesOf(statement);
    for (std::size_t index = 0; index < headers.size(); ++index)
      insertions.insert(
          {{starts.front(), Turn::Header, 0}, line(statement, index, headers[index])});
    for (const std::uint32_t start : starts)
      insertions.insert({{start, Turn::Indent, 0}, levels(statement, headers.size())});
  }
  Fix preamble = preamble_;
  if (!start_.empty())
    placer_.addSnippet("\n" + start_, static_cast<int>(recipe_.helpers.size()), preamble);
  for (const Edit& edit : preambleEdits(preamble.preamble))
    insertions.insert({{edit.range.begin, Turn::Preamble, 0}, edit.text});

  std::vector<Edit> all;
  for (const auto& [key, text] : insertions) {
    const std::uint32_t offset = std::get<0>(key);
    if (all.empty() || all.back().range.begin != offset) all.push_back(insertion(offset, ""));
    all.back().text += text;
  }
  all.insert(all.end(), replacements_.begin(), replacements_.end());
  std::ranges::stable_sort(all, {}, &Edit::range);
  return all;
}

}  // namespace att::distributed
