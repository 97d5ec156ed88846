#include "analyzer/syntax/shape_parts.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/base/strings.h"

namespace att::syntax {
namespace {

/// A node whose items the grammar reads one by one, and a statement that holds just one of them.
struct Container {
  std::string_view node;
  std::string_view before;
  std::string_view after;
};

constexpr auto kContainers = std::to_array<Container>({{"argument_list", "x ( ", ") "},
                                                       {"subscript", "x [ ", "] "},
                                                       {"parameters", "def x ( ", ") : "},
                                                       {"parenthesized_expression", "( ", ") "},
                                                       {"tuple", "( ", ", ) "},
                                                       {"list", "[ ", "] "},
                                                       {"dictionary", "{ ", "} "},
                                                       {"set", "{ ", "} "}});

/// What stands between a pair of brackets. Offsets are in the shape.
struct Bracketed {
  char opening = 0;  // `f` for an f-string.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<std::size_t> commas;
  bool followsOperand = false;
  bool hasPairs = false;
  bool isDivisible = false;

  /// The least that makes the same kind of node.
  [[nodiscard]] std::string_view standIn() const {
    if (opening == '{' && hasPairs) return "x : x ";
    return opening == '(' && !followsOperand && !commas.empty() ? "x , " : "x ";
  }
};

/// The outermost that can be taken apart, in order.
std::vector<Bracketed> bracketsIn(std::string_view shape, std::size_t from) {
  std::vector<Bracketed> found;
  std::vector<Bracketed> open;
  std::string_view last;
  for (std::size_t at = from; at < shape.size(); at += last.size() + 1) {
    std::size_t size = 1;
    while (shape[at + size] != ' ') ++size;
    const std::string_view piece = shape.substr(at, size);
    const char mark = size == 1 ? piece.front() : '\0';
    const bool isInString = !open.empty() && open.back().opening == 'f';
    if (mark == '(' || mark == '[' || mark == '{' || piece == "f\"") {
      open.push_back({.opening = piece.front(),
                      .begin = at + size + 1,
                      .followsOperand = isOneOf(last, {"x", ")", "]"}),
                      .isDivisible = mark != '\0' && !isInString});
    } else if (!open.empty()) {
      Bracketed& inner = open.back();
      if (mark == ',') inner.commas.push_back(at);
      inner.hasPairs |= mark == ':' || (at == inner.begin && piece == "**");
      // These reach past a comma.
      if (size > 1 && isOneOf(piece, {"for", "lambda", "yield", "as"})) inner.isDivisible = false;
      if (mark == ')' || mark == ']' || mark == '}' || (mark == '"' && isInString)) {
        inner.end = at;
        if (inner.isDivisible && at - inner.begin > inner.standIn().size()) {
          while (!found.empty() && found.back().begin > inner.begin) found.pop_back();
          found.push_back(std::move(inner));
        }
        open.pop_back();
      }
    }
    last = piece;
  }
  return found;
}

std::size_t countPieces(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, ' '));
}

/// Goes through a walk, and knows which node it is in.
class WalkReader {
 public:
  explicit WalkReader(const Walk& walk) : rest_(walk) {}

  /// The steps up to the end of that many more pieces.
  std::span<const Step> take(std::size_t pieces) {
    std::size_t steps = 0;
    for (std::size_t taken = 0; taken < pieces && steps < rest_.size(); ++steps) {
      const Step& step = rest_[steps];
      if (step.action == Step::Action::Enter) entered_.push_back(step.symbol);
      if (step.action == Step::Action::Leave) entered_.pop_back();
      taken += step.pieces;
    }
    return std::exchange(rest_, rest_.subspan(steps)).first(steps);
  }

  /// The steps of the children that hold that many more pieces.
  std::span<const Step> takeChildren(std::size_t pieces) {
    const std::span<const Step> all = rest_;
    take(pieces);
    for (; !rest_.empty() && rest_.front().action == Step::Action::Leave; rest_ = rest_.subspan(1))
      entered_.pop_back();
    return all.first(all.size() - rest_.size());
  }

  [[nodiscard]] std::span<const Step> rest() const { return rest_; }
  [[nodiscard]] std::string_view node() const {
    return entered_.empty() ? "" : ts_language_symbol_name(pythonGrammar(), entered_.back());
  }

 private:
  std::span<const Step> rest_;
  std::vector<TSSymbol> entered_;
};

void addSteps(Walk& walk, std::span<const Step> steps) {
  walk.insert(walk.end(), steps.begin(), steps.end());
}

bool addItems(Walk& walk, std::string_view shape, const Bracketed& brackets, std::string_view node,
              const PartWalker& walkOf) {
  static const Step kComma{ts_language_symbol_for_name(pythonGrammar(), ",", 1, false),
                           Step::Action::Leaf, 1};
  const auto container = std::ranges::find(kContainers, node, &Container::node);
  if (container == kContainers.end()) return false;
  std::string statement;
  for (std::size_t at = brackets.begin, commas = 0; at < brackets.end; ++commas) {
    const std::size_t end =
        commas < brackets.commas.size() ? brackets.commas[commas] : brackets.end;
    const std::string_view item = shape.substr(at, end - at);
    statement.assign(container->before).append(item).append(container->after);
    const Walk* alone = item.empty() ? nullptr : walkOf(statement, container->before.size());
    if (alone == nullptr) return false;
    WalkReader reader(*alone);
    reader.take(countPieces(container->before));
    if (reader.node() != node) return false;
    addSteps(walk, reader.takeChildren(countPieces(item)));
    if (end < brackets.end) walk.push_back(kComma);
    at = end + 2;
  }
  return true;
}

}  // namespace

std::optional<Walk> walkFromParts(std::string_view shape, std::size_t from,
                                  const PartWalker& walkOf) {
  // The brackets of these hold no expressions, or are read by what they hold.
  if (isOneOf(shape.substr(0, shape.find(' ')), {"case", "match", "from", "type"}) ||
      shape.starts_with("with (") || shape.starts_with("async with ("))
    return std::nullopt;
  const std::vector<Bracketed> all = bracketsIn(shape, from);
  if (all.empty()) return std::nullopt;

  std::string frame;
  std::size_t done = 0;
  for (const Bracketed& brackets : all) {
    frame.append(shape.substr(done, brackets.begin - done)).append(brackets.standIn());
    done = brackets.end;
  }
  frame.append(shape.substr(done));
  const Walk* outer = walkOf(frame, frame.size());
  if (outer == nullptr) return std::nullopt;

  Walk walk;
  walk.reserve(shape.size());
  WalkReader reader(*outer);
  done = 0;
  for (const Bracketed& brackets : all) {
    addSteps(walk, reader.take(countPieces(shape.substr(done, brackets.begin - done))));
    if (!addItems(walk, shape, brackets, reader.node(), walkOf)) return std::nullopt;
    reader.takeChildren(countPieces(brackets.standIn()));
    done = brackets.end;
  }
  addSteps(walk, reader.rest());
  return walk;
}

}  // namespace att::syntax
