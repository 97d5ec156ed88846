#include "analyzer/engine/code_writer.h"

#include <algorithm>
#include <ranges>

#include "analyzer/engine/api_tables.h"
#include "analyzer/engine/templates.h"

namespace att {
namespace {

constexpr int kDeepestSnippet = 16;

/// True if evaluating the expression again can do nothing new.
bool isRepeatable(const Tree& tree, NodeId expression) {
  for (NodeId node = expression; node < tree[expression].next; ++node) {
    tree.spend(1);
    switch (tree.kind(node)) {
      case NodeKind::Call:
      case NodeKind::Await:
      case NodeKind::Yield:
      case NodeKind::YieldFrom:
      case NodeKind::NamedExpr:
        return false;
      default:
        break;
    }
  }
  return true;
}

/// The first line of a snippet with its variables left open, which is how an earlier rewrite's
/// copy is recognised.
std::string signatureOf(const Snippet& snippet, std::string_view name) {
  const std::string own = "$" + snippet.name;
  for (const std::string_view line : split(snippet.code, '\n')) {
    if (!hasSubstring(line, own)) continue;
    const std::string named = replaceAll(trim(line), own, name);
    return named.substr(0, named.find('$'));
  }
  return {};
}

}  // namespace

NodeId CodeWriter::subject() const {
  const bool isCallee = site_.kind == SiteKind::Member || site_.kind == SiteKind::CudaName ||
                        site_.kind == SiteKind::Name;
  return isCallee && site_.call != kNoNode && contains(pattern_.context, "called") ? site_.call
                                                                                   : site_.node;
}

std::optional<Piece> CodeWriter::keep(NodeId node) {
  if (node == kNoNode) return std::nullopt;
  if ((copying_ || contains(kept_, node)) && !isRepeatable(file_.tree, node)) return std::nullopt;
  kept_.push_back(node);
  return node == subject() ? file_.tree.range(node) : file_.tree.outerRange(node);
}

std::optional<ByteRange> CodeWriter::argumentsAfter(std::size_t skipped) const {
  const Tree& tree = file_.tree;
  if (site_.call == kNoNode) return std::nullopt;
  const std::vector<NodeId> arguments = tree.children(site_.call, Role::Argument).toVector();
  const std::uint32_t close = tree.range(site_.call).end - 1;
  if (arguments.size() <= skipped) return ByteRange{close, close};
  const std::uint32_t begin = skipped == 0 ? tree.outerRange(arguments[0]).begin
                                           : tree.outerRange(arguments[skipped - 1]).end;
  return ByteRange{begin, close};
}

std::optional<Piece> CodeWriter::variable(std::string_view name) {
  const Tree& tree = file_.tree;
  if (name == "it") return keep(subject());
  if (name == "name") return std::string(site_.name);
  if (name == "callee") return keep(site_.call == kNoNode ? kNoNode : site_.call + 1);
  if (isOneOf(name, {"counterpart", "counterpart_rest", "member"})) {
    std::string counterpart =
        ApiTables::builtIn().counterpartOf(site_.name, file_.run.target.torch);
    if (counterpart.empty()) return std::nullopt;
    if (name == "counterpart") return counterpart;
    if (name == "counterpart_rest") return counterpart.substr(firstComponent(counterpart).size());
    // What follows torch.cuda, if torch.npu spells it the same.
    const std::string rest(
        site_.name.substr(std::min(site_.name.size(), std::string_view("torch.cuda").size())));
    return counterpart == "torch.npu" + rest ? std::optional<Piece>(rest) : std::nullopt;
  }
  if (name == "receiver" && site_.kind == SiteKind::Check) return keep(site_.receiver);
  if (name == "receiver") {
    const NodeId access = site_.kind == SiteKind::Member ? site_.node : site_.reference;
    std::optional<Piece> piece =
        tree.is(access, NodeKind::Attribute) ? keep(site_.receiver) : std::nullopt;
    // It keeps any line break and comment before the dot.
    if (piece) {
      const std::uint32_t member = tree.range(tree.child(access, Role::Name)).begin;
      std::get<ByteRange>(*piece).end =
          static_cast<std::uint32_t>(tree.source().rfind('.', member));
    }
    return piece;
  }
  if (name == "arguments" || name == "rest") {
    const std::optional<ByteRange> range = argumentsAfter(name == "rest" ? 1 : 0);
    return range ? std::optional<Piece>(*range) : std::nullopt;
  }
  if (name == "value" ||
      contains(pattern_.where | std::views::transform(&ValueTest::parameter), name)) {
    return keep(argumentAt(file_, site_, pattern_, name).value);
  }
  std::optional<std::string> spelling;
  const auto module = std::ranges::find_if(
      recipe_.imports, [&](const auto& import) { return lastComponent(import) == name; });
  if (const Snippet* wanted = lookup(file_.run.rules.snippets(), name);
      wanted != nullptr && module == recipe_.imports.end()) {
    spelling = snippet(*wanted, 0);
  } else {
    spelling =
        file_.placer.spell(module != recipe_.imports.end() ? *module : name, site_.node, fix_);
  }
  return spelling ? std::optional<Piece>(*spelling) : std::nullopt;
}

std::string CodeWriter::freeName(const Snippet& wanted) const {
  const std::vector<Scope>& scopes = file_.model.scopes().all();
  file_.tree.spend(scopes.size());
  std::string name = wanted.name;
  const auto binds = [&](const Scope& scope) { return scope.variables.contains(name); };
  while (std::ranges::any_of(scopes, binds) &&
         !hasSubstring(file_.tree.source(), signatureOf(wanted, name)))
    name += '_';
  return name;
}

std::optional<std::string> CodeWriter::snippet(const Snippet& wanted, int depth) {
  std::string name = freeName(wanted);
  if (file_.model.scopes()[kModuleScope].variables.contains(name)) return name;
  std::string code;
  for (const CodePart& part : splitCode(wanted.code)) {
    std::optional<std::string> text(part.text);
    if (part.isVariable && part.text == wanted.name) {
      text = name;
    } else if (const Snippet* other =
                   part.isVariable ? lookup(file_.run.rules.snippets(), part.text) : nullptr) {
      text = depth < kDeepestSnippet ? snippet(*other, depth + 1) : std::nullopt;
    } else if (part.isVariable) {
      text = file_.placer.spellInSnippet(part.text, fix_);
    }
    if (!text) return std::nullopt;
    code += *text;
  }
  file_.placer.addSnippet(code, wanted.order, fix_);
  return name;
}

std::optional<std::vector<Piece>> CodeWriter::pieces(std::string_view code) {
  const char quote = quoteAt(file_.tree, site_.node);
  std::vector<Piece> result;
  for (const CodePart& part : splitCode(code)) {
    if (part.isVariable) {
      std::optional<Piece> piece = variable(part.text);
      if (!piece) return std::nullopt;
      result.push_back(std::move(*piece));
    } else {
      result.emplace_back(hasSubstring(code, "'") ? std::string(part.text)
                                                  : replaceAll(part.text, "\"", {&quote, 1}));
    }
  }
  return result;
}

std::optional<std::string> CodeWriter::text(std::string_view code, bool copying) {
  copying_ = copying;
  const std::optional<std::vector<Piece>> parts = pieces(code);
  copying_ = false;
  if (!parts) return std::nullopt;
  std::string joined;
  for (const Piece& piece : *parts) {
    const ByteRange* range = std::get_if<ByteRange>(&piece);
    joined += range != nullptr ? range->in(file_.tree.source()) : std::get<std::string>(piece);
  }
  return joined;
}

}  // namespace att
