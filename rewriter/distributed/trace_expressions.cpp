#include <algorithm>

#include "rewriter/distributed/tracer.h"

namespace att::distributed {
namespace {

constexpr std::size_t kMostSteps = 3'000'000;
constexpr int kDeepestExpression = 400;
constexpr int kDeepestInheritance = 12;

Holding truthValue(bool truth) { return {.constant = truth ? "True" : "False"}; }

/// Attributes that say nothing of a tensor's values.
bool isDescription(std::string_view name) {
  return isOneOf(name,
                 {"shape", "dtype", "device", "ndim", "place", "dataset", "sampler", "training",
                  "in_features", "out_features", "in_channels", "out_channels"}) ||
         name.starts_with("num_") || name.ends_with("_size") || name.ends_with("_dim");
}

}  // namespace

std::optional<bool> truthOf(const Holding& holding) {
  if (!holding.constant) return std::nullopt;
  return !isOneOf(*holding.constant, {"False", "None", "0", "0.0", "\"\""});
}

Holding Tracer::evaluate(Place expression) {
  if (!expression || depth_ > kDeepestExpression) return {};
  if (++steps_ > kMostSteps) {
    throw Failure(say("{}: the script is too large to follow from its start",
                      "{}：脚本过于庞大，无法从入口完整追踪", displayPath(entry_->path)));
  }
  ++depth_;
  Holding holding = evaluateKind(expression);
  --depth_;
  if (watcher_ != nullptr) watcher_->see(expression, holding, levels_, heap_);
  for (const ThingId id : holding.things) {
    if (heap_[id].isLoader) log_.loadersAt[expression].insert(id);
  }
  return holding;
}

Holding Tracer::evaluateKind(Place expression) {
  const NodeKind kind = expression.tree().kind(expression.node);
  const Value& known = expression.model().valueOf(expression.node);
  if (kind == NodeKind::Name || kind == NodeKind::Attribute || kind == NodeKind::Alias) {
    if (known.kind == Kind::External && !known.bound)
      return api(expression.model().knowledge().canonical(known.name));
    if (const ProgramFile* file = program_.fileOf(known)) {
      return {{heap_.make(
          {.sort = Thing::Sort::Package, .made = {file, 0}, .frame = &runFile(*file)}, 0)}};
    }
  }
  const Place value = expression.child(Role::Value);
  switch (kind) {
    case NodeKind::Name:
      return evaluateName(expression);
    case NodeKind::Attribute:
      return memberOf(evaluate(value), expression.name(), expression);
    case NodeKind::Call:
      return evaluateCall(expression);
    case NodeKind::Subscript:
      return evaluateSubscript(expression);
    case NodeKind::Compare:
      return evaluateCompare(expression);
    case NodeKind::True:
    case NodeKind::False:
    case NodeKind::None:
    case NodeKind::Number:
      return {.constant = std::string(expression.text())};
    case NodeKind::Lambda:
      return made({.sort = Thing::Sort::Function, .made = expression, .frame = frame_});
    case NodeKind::List:
    case NodeKind::Tuple:
    case NodeKind::Set:
    case NodeKind::Dict:
      return evaluateDisplay(expression);
    case NodeKind::ListComp:
    case NodeKind::SetComp:
    case NodeKind::DictComp:
    case NodeKind::GeneratorExp:
      return evaluateComprehension(expression);
    case NodeKind::NamedExpr: {
      Holding result = evaluate(value);
      assign(expression.child(Role::Target), result);
      return result;
    }
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
      frame_->yielded = frame_->yielded.value_or(Holding());
      frame_->yielded->join(kind == NodeKind::Yield ? evaluate(value) : elementOf(evaluate(value)));
      return {};
    case NodeKind::IfExp: {
      const Holding test = evaluate(expression.child(Role::Test));
      if (const std::optional<bool> truth = truthOf(test))
        return evaluate(expression.child(*truth ? Role::Body : Role::OrElse));
      Holding result = evaluate(expression.child(Role::Body));
      result.join(evaluate(expression.child(Role::OrElse)));
      if (hasAny(test.traces, {Trace::Of::Output, Trace::Of::Detached, Trace::Of::Decision}))
        result.traces.insert({Trace::Of::Decision});
      return result;
    }
    case NodeKind::BoolOp: {
      const bool decisive = expression.tree()[expression.node].op == Operator::Or;
      std::optional<Holding> result;
      for (const Place item : expression.children()) {
        Holding next = evaluate(item);
        if (truthOf(next) == decisive && next.things.empty() && (!result || !decisive)) return next;
        result = result.value_or(next);
        result->join(next);
      }
      return result.value_or(Holding());
    }
    default:
      break;
  }
  if (const auto text = kind == NodeKind::String ? known.exactString() : std::nullopt) {
    for (const Place part : watcher_ != nullptr ? expression.children() : std::vector<Place>())
      evaluate(part);
    return {.constant = fmt::format("\"{}\"", *text)};
  }
  Holding inputs;
  for (const Place operand : expression.children()) {
    const Holding next = evaluate(operand);
    const std::optional<bool> truth = truthOf(next);
    if (truth && expression.tree()[expression.node].op == Operator::Not) return truthValue(!*truth);
    inputs.join(next);
  }
  // Lists are added to each other and unpacked, and keep their contents.
  const bool holdsLists = std::ranges::any_of(
      inputs.things, [&](ThingId id) { return heap_[id].sort == Thing::Sort::Container; });
  return holdsLists && kind != NodeKind::Interpolation ? inputs : computedFrom(inputs);
}

Holding Tracer::computedFrom(const Holding& inputs) const {
  const Traces traces = heap_.tracesIn(inputs);
  return {.traces = gradientsOff_ ? withoutGradients(traces) : traces};
}

Holding Tracer::evaluateName(Place name) {
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->outer) {
    if (const Holding* found = lookup(frame->variables, name.text())) return *found;
  }
  return {};
}

Holding Tracer::evaluateCompare(Place compare) {
  const std::vector<Place> comparisons = compare.children(Role::Item);
  Holding left = evaluate(compare.child(Role::Left));
  const Operator op = compare.tree()[comparisons.front().node].op;
  const bool asksIdentity = op == Operator::Is || op == Operator::IsNot;
  for (const Place comparison : comparisons) {
    const Holding right = evaluate(comparison.child(Role::Value));
    const bool asksEquality = asksIdentity || op == Operator::Equal || op == Operator::NotEqual;
    if (comparisons.size() == 1 && asksEquality && left.constant && right.constant)
      return truthValue((left.constant == right.constant) ==
                        (op == Operator::Equal || op == Operator::Is));
    left.join(right);
  }
  return {.traces = asksIdentity ? Traces() : withoutGradients(heap_.tracesIn(left))};
}

Holding Tracer::evaluateSubscript(Place subscript) {
  const Holding object = evaluate(subscript.child(Role::Value));
  const Holding index = evaluate(subscript.child(Role::Index));
  Holding result = computedFrom(index);
  for (const std::uint32_t loop : idsOf(result.traces, Trace::Of::Counter))
    result.traces.insert({Trace::Of::Item, loop});
  result.traces.merge(object.traces);
  for (const ThingId id : object.things) {
    const Thing& thing = heap_[id];
    const Holding* field = index.constant ? lookup(thing.fields, *index.constant) : nullptr;
    if (field != nullptr) {
      result.join(*field);
      result.join(thing.items);
    } else if (thing.sort == Thing::Sort::Container) {
      result.join(subscript.child(Role::Index).is(NodeKind::Slice) ? Holding{{id}}
                                                                   : elementOf({{id}}));
    } else if (thing.sort != Thing::Sort::Api) {
      result.join(memberOf({{id}}, "__getitem__()", subscript));
    }
  }
  return result;
}

Holding Tracer::evaluateDisplay(Place display) {
  Holding result = container(display, {});
  std::size_t index = 0;
  bool isOrdered = true;
  for (const Place item : display.children()) {
    isOrdered = isOrdered && !item.is(NodeKind::Starred);
    const bool isPair = item.is(NodeKind::Pair);
    std::optional<std::string> key =
        isPair ? evaluate(item.child(Role::Key)).constant : std::nullopt;
    if (!display.is(NodeKind::Dict) && isOrdered) key = std::to_string(index++);
    const Holding value = evaluate(isPair ? item.child(Role::Value) : item);
    Thing& thing = heap_[*result.things.begin()];
    if (key) {
      thing.fields[*key] = value;
      if (isPair) thing.fields[*key].constant.reset();
    } else {
      thing.items.join(value);
    }
  }
  return result;
}

Holding Tracer::evaluateComprehension(Place comprehension) {
  Holding result = container(comprehension, {});
  const Place value = comprehension.child(Role::Value);
  const std::vector<Place> clauses = comprehension.children(Role::Item);
  Frame* const outer = frame_;
  frame_ = &frames_.emplace_back(Frame{outer->definition, outer});
  const std::function<void(std::size_t)> enter = [&](std::size_t clause) {
    if (clause < clauses.size())
      return executeLoop(clauses[clause], clauses[clause].child(Role::Value),
                         [&] { enter(clause + 1); });
    const bool isPair = value.is(NodeKind::Pair);
    store(result, isPair ? evaluate(value.child(Role::Key)).constant : std::nullopt,
          evaluate(isPair ? value.child(Role::Value) : value));
  };
  enter(0);
  frame_ = outer;
  return result;
}

Holding Tracer::memberOf(const Holding& objects, std::string_view name, Place place) {
  Holding result;
  if (!isDescription(name))
    result.traces = name == "data" ? withoutGradients(objects.traces) : objects.traces;
  for (const ThingId id : objects.things) {
    const Thing& thing = heap_[id];
    const bool isSuper = thing.sort == Thing::Sort::Super;
    if (const Holding* field = lookup(thing.fields, name)) {
      result.join(*field);
    } else if (thing.sort == Thing::Sort::Api) {
      result.join(api(place.model().knowledge().canonical(fmt::format("{}.{}", thing.name, name))));
    } else if (thing.sort == Thing::Sort::Package) {
      if (const Holding* global = lookup(thing.frame->variables, name)) result.join(*global);
    } else if (const auto method =
                   methodOf(thing.sort == Thing::Sort::Class ? Things{id} : thing.classes, name)) {
      Thing bound = heap_[*method];
      const auto has = [&](std::string_view decorator) {
        return bound.made.model().hasDecorator(bound.made.node, decorator);
      };
      const bool isProperty = has("property");
      const ThingId self = isSuper ? thing.owner.value_or(id) : id;
      if (!has("staticmethod") && (thing.sort != Thing::Sort::Class || has("classmethod")))
        bound.owner = self;
      const ThingId function = heap_.make(std::move(bound), 0, self + 1);
      result.join(isProperty ? callFunction(function, {}, place) : Holding{{function}});
    } else if (name == "module" && partOf(thing.name) == Part::DataParallel) {
      result.join(thing.items);
    } else if (!isDescription(name) && !isSuper && thing.sort != Thing::Sort::Container) {
      // A member of a member is the same one, so that a loop cannot make an endless chain.
      const bool isNested = thing.sort == Thing::Sort::Member;
      result.things.insert(isNested ? id
                                    : heap_.make({.sort = Thing::Sort::Member,
                                                  .made = thing.made,
                                                  .name = std::string(name),
                                                  .owner = id},
                                                 0, id));
    }
  }
  return result;
}

Holding Tracer::elementOf(const Holding& iterable) {
  Holding element{.traces = iterable.traces};
  for (const ThingId id : iterable.things) {
    const Thing& thing = heap_[id];
    if (thing.isLoader) {
      element.traces.insert({Trace::Of::Batch, id});
    } else if (thing.sort == Thing::Sort::Container) {
      element.join(thing.items);
      for (const auto& [key, field] : thing.fields) element.join(field);
    } else {
      // Such as a prefetcher around a loader.
      for (const ThingId loader : idsOf(heap_.tracesIn(thing.items), Trace::Of::Batch))
        element.traces.insert({Trace::Of::Batch, loader});
      if (thing.isNetwork) element.join(memberOf({{id}}, "__getitem__()", thing.made));
    }
  }
  return element;
}

std::optional<ThingId> Tracer::methodOf(const Things& classes, std::string_view name, int depth) {
  for (const ThingId id : classes) {
    const Thing& type = heap_[id];
    if (type.sort != Thing::Sort::Class || depth > kDeepestInheritance) continue;
    for (const Place member : type.made.child(Role::Body).children()) {
      if (member.is(NodeKind::FunctionDef) && member.name() == name)
        return heap_.make(
            {.sort = Thing::Sort::Function, .made = member, .frame = type.frame, .classes = {id}},
            0);
    }
    if (const auto inherited = methodOf(type.classes, name, depth + 1)) return inherited;
  }
  return std::nullopt;
}

std::string Tracer::outsideBaseOf(const Things& classes, int depth) const {
  for (const ThingId id : classes) {
    const Thing& type = heap_[id];
    std::string base = type.sort == Thing::Sort::Api ? type.name
                       : depth < kDeepestInheritance ? outsideBaseOf(type.classes, depth + 1)
                                                     : "";
    if (!base.empty() && partOf(base) != Part::Host) return base;
  }
  return {};
}

Holding Tracer::made(Thing thing, std::uint32_t detail) {
  return {{heap_.make(std::move(thing), context_, detail)}};
}

Holding Tracer::container(Place place, const Holding& items, std::uint32_t detail) {
  Holding result = made({.sort = Thing::Sort::Container, .made = place}, detail);
  heap_[*result.things.begin()].items.join(items);
  return result;
}

Holding Tracer::pairs(Place place, const std::vector<Holding>& parts) {
  const Holding tuple = container(place, {}, 1);
  for (std::size_t index = 0; index < parts.size(); ++index)
    heap_[*tuple.things.begin()].fields[std::to_string(index)] = parts[index];
  return container(place, tuple);
}

Holding Tracer::api(const std::string& name) {
  return {{heap_.make({.sort = Thing::Sort::Api, .name = name}, 0)}};
}

}  // namespace att::distributed
