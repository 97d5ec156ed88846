#include <algorithm>

#include "rewriter/distributed/tracer.h"

namespace att::distributed {
namespace {

constexpr std::size_t kDeepestCall = 16;
// A helper that has been entered this often, and never led to training, is not entered again.
constexpr std::size_t kMostCallsOfHelper = 64;

bool isForwardName(std::string_view name) {
  return isOneOf(name, {"forward", "construct", "__call__"});
}

}  // namespace

Holding Arguments::get(std::size_t position, std::string_view keyword) const {
  if (position < positional.size()) return positional[position];
  const Holding* named = lookup(keywords, keyword);
  return named != nullptr ? *named : unpacked.value_or(Holding());
}

Holding Arguments::all() const {
  Holding joined = unpacked.value_or(Holding());
  for (const Holding& argument : positional) joined.join(argument);
  for (const auto& [name, argument] : keywords) joined.join(argument);
  return joined;
}

ContextId Tracer::contextOf(Place place, const std::string& detail) {
  return contexts_
      .try_emplace({context_, place, detail}, static_cast<ContextId>(contexts_.size() + 1))
      .first->second;
}

Holding Tracer::evaluateCall(Place place) {
  const Place callee = place.child(Role::Callee);
  const Value& known = place.model().valueOf(callee.node);
  const bool callsMethod =
      callee.is(NodeKind::Attribute) && (known.kind != Kind::External || known.bound);
  const Holding receiver = callsMethod ? evaluate(callee.child(Role::Value)) : Holding();
  Holding function = callsMethod ? memberOf(receiver, callee.name(), callee) : evaluate(callee);

  Arguments arguments;
  for (const Place argument : place.children(Role::Argument)) {
    if (argument.is(NodeKind::Keyword)) {
      arguments.keywords[std::string(argument.name())] = evaluate(argument.child(Role::Value));
    } else if (argument.is(NodeKind::Starred) || argument.is(NodeKind::DoubleStarred)) {
      Holding spread = evaluate(argument.child(Role::Value));
      Holding unnamed = arguments.unpacked.value_or(Holding());
      // What came as `**kwargs` goes on under the same names.
      std::erase_if(spread.things, [&](ThingId id) {
        const Thing& mapping = heap_[id];
        if (!mapping.made.is(NodeKind::Parameter) || mapping.fields.empty()) return false;
        for (const auto& [key, value] : mapping.fields) {
          if (key.starts_with('"')) arguments.keywords[key.substr(1, key.size() - 2)].join(value);
        }
        unnamed.join(mapping.items);
        return true;
      });
      unnamed.join(elementOf(spread));
      arguments.unpacked = std::move(unnamed);
    } else {
      arguments.positional.push_back(evaluate(argument));
    }
  }

  Holding result;
  const auto isNetwork = [&](ThingId id) { return heap_[id].isNetwork; };
  const auto isUnknownMember = [&](ThingId id) { return heap_[id].sort == Thing::Sort::Member; };
  if (callsMethod && isForwardName(callee.name()) &&
      std::ranges::any_of(receiver.things, isNetwork)) {
    result = forward(receiver.things, arguments, place);
  } else if (callsMethod && std::ranges::all_of(function.things, isUnknownMember)) {
    result = callMethod(receiver, arguments, place);
  } else {
    result = call(function, arguments, place);
  }

  std::map<std::string, std::string> constants;
  for (const ThingId id : result.things) {
    if (!heap_[id].isLoader || receiver.things.contains(id) || arguments.all().things.contains(id))
      continue;
    for (const auto& [name, variable] : frame_->variables) {
      if (variable.constant) constants[name] = *variable.constant;
    }
    heap_[id].births.emplace_back(place, constants);
  }
  return result;
}

Holding Tracer::call(const Holding& callee, const Arguments& arguments, Place place) {
  if (callee.things.empty()) {
    Holding inputs = arguments.all();
    inputs.join(callee);
    return outsideResult("", inputs, place);
  }
  std::optional<Holding> result;
  Things networks;
  for (const ThingId id : callee.things) {
    const Thing& thing = heap_[id];
    const Part part = thing.sort == Thing::Sort::Outside ? partOf(thing.name) : Part::None;
    // An unknown object that is called on data is taken for a network.
    const bool isUnknown = thing.sort == Thing::Sort::Member ||
                           (thing.sort == Thing::Sort::Outside && part == Part::None);
    const bool takesData =
        hasAny(heap_.tracesIn(arguments.all()),
               {Trace::Of::Batch, Trace::Of::Item, Trace::Of::Output, Trace::Of::Random});
    if (thing.isNetwork || (isUnknown && takesData)) {
      networks.insert(id);
      continue;
    }
    const Holding next = callThing(id, arguments, place);
    result = result.value_or(next);
    result->join(next);
  }
  if (networks.empty()) return result.value_or(Holding());
  Holding output = forward(networks, arguments, place);
  output.join(result.value_or(Holding()));
  return output;
}

Holding Tracer::callThing(ThingId callee, const Arguments& arguments, Place place) {
  const Thing& thing = heap_[callee];
  switch (thing.sort) {
    case Thing::Sort::Api:
      return callApi(thing.name, arguments, place);
    case Thing::Sort::Function:
      return callFunction(callee, arguments, place);
    case Thing::Sort::Class:
      return instantiate(callee, arguments, place);
    case Thing::Sort::Instance:
      if (methodOf(thing.classes, "__call__"))
        return call(memberOf({{callee}}, "__call__", place), arguments, place);
      break;
    default:
      break;
  }
  if (thing.isLoader) return {{callee}};  // As Paddle allows.
  const Part part = partOf(thing.name);
  if (part == Part::Optimiser && isWithin(thing.name, "mindspore")) {
    log_.updates[place] = {place, place.child(Role::Callee), {callee}};
    noteUpdate();
    return {};
  }
  if (part != Part::GradientFunction && part != Part::TrainStep)
    return outsideResult("", arguments.all(), place);
  Holding result = computedFrom(arguments.all());
  if (const Holding* differentiated = lookup(thing.fields, "function"))
    result.join(computedFrom(call(Holding(*differentiated), arguments, place)));
  result.traces.insert({Trace::Of::Decision});
  if (part == Part::GradientFunction) log_.gradientFunctions.insert(thing.made);
  noteBackward(place, result.traces, true);
  return result;
}

Holding Tracer::forward(const Things& networks, const Arguments& arguments, Place place) {
  const auto [entry, added] = forwardNumbers_.try_emplace(
      {place, context_}, static_cast<std::uint32_t>(log_.forwards.size()));
  if (added) log_.forwards.push_back({place});
  ForwardPass& pass = log_.forwards[entry->second];
  Holding output = computedFrom(arguments.all());
  pass.networks.insert(networks.begin(), networks.end());
  pass.inputs.merge(output.traces);
  for (const ThingId id : networks) heap_[id].isNetwork = true;
  lastForward_[entry->second] = ++clock_;
  for (const Level& level : levels_) {
    if (level.sort == Level::Sort::Loop) log_.loops[level.loop].computes = true;
    if (level.sort == Level::Sort::Call) pass.callers.insert(level.place);
  }
  output.traces.insert({gradientsOff_ ? Trace::Of::Detached : Trace::Of::Output, entry->second});
  return output;
}

void Tracer::bindParameters(Frame& frame, const Arguments& arguments) {
  // A decorator may supply what the call leaves out.
  const bool trustsDefaults = !arguments.unpacked && !frame.definition.child(Role::Decorator);
  Variables keywords = arguments.keywords;
  std::size_t position = 0;
  for (const Place parameter : frame.definition.children(Role::Parameter)) {
    const auto has = [&](Flag flag) { return parameter.tree().has(parameter.node, flag); };
    Holding value = arguments.unpacked.value_or(Holding());
    if (has(Flag::Variadic) || has(Flag::VariadicKeywords)) {
      for (; position < arguments.positional.size(); ++position)
        value.join(arguments.positional[position]);
      value = container(parameter, value);
      for (const auto& [name, given] : has(Flag::VariadicKeywords) ? keywords : Variables())
        store(value, fmt::format("\"{}\"", name), given);
    } else if (position < arguments.positional.size() && !has(Flag::KeywordOnly)) {
      value = arguments.positional[position++];
    } else if (const auto named = keywords.find(parameter.name()); named != keywords.end()) {
      value = keywords.extract(named).mapped();
    } else if (trustsDefaults) {
      value = evaluate(parameter.child(Role::Value));
    } else {
      value.join(evaluate(parameter.child(Role::Value)));
    }
    frame.variables[std::string(parameter.name())] = std::move(value);
  }
}

Holding Tracer::callFunction(ThingId function, Arguments arguments, Place place) {
  const Thing& thing = heap_[function];
  const Place definition = thing.made;
  const bool isSpent =
      ++callCounts_[definition] > kMostCallsOfHelper && !log_.trainsWithin.contains(definition) &&
      std::ranges::none_of(heap_.thingsIn(arguments.all()),
                           [&](ThingId id) { return heap_[id].isLoader || heap_[id].isNetwork; });
  if (isSpent || active_.size() > kDeepestCall || contains(active_, definition))
    return outsideResult("", arguments.all(), place);
  if (thing.owner) arguments.positional.insert(arguments.positional.begin(), {{*thing.owner}});

  log_.entered.insert(definition);
  if (watcher_ != nullptr) watcher_->enter(place, definition, levels_);
  levels_.push_back({Level::Sort::Call, place, context_});
  active_.push_back(definition);
  const ContextId outerContext = std::exchange(context_, contextOf(place));
  const bool wereOff = gradientsOff_;
  for (const std::string_view name : {"no_grad()", "no_grad", "inference_mode()", "inference_mode"})
    gradientsOff_ |= definition.model().hasDecorator(definition.node, name);
  Frame& frame = frames_.emplace_back(Frame{definition, thing.frame});
  Frame* const caller = std::exchange(frame_, &frame);
  bindParameters(frame, arguments);
  if (thing.owner && !thing.classes.empty()) {
    frame.variables["super()"] = made({.sort = Thing::Sort::Super,
                                       .made = definition,
                                       .owner = thing.owner,
                                       .classes = heap_[*thing.classes.begin()].classes},
                                      *thing.owner);
  }
  if (definition.is(NodeKind::Lambda)) {
    frame.result = evaluate(definition.child(Role::Body));
  } else if (execute(definition.child(Role::Body)) && frame.result) {
    frame.result->constant.reset();
  }
  Holding result =
      frame.yielded ? container(definition, *frame.yielded) : frame.result.value_or(Holding());
  frame_ = caller;
  gradientsOff_ = wereOff;
  context_ = outerContext;
  active_.pop_back();
  levels_.pop_back();
  return result;
}

Holding Tracer::instantiate(ThingId type, const Arguments& arguments, Place place) {
  const std::string base = outsideBaseOf({type});
  const Part part = partOf(base);
  if (part == Part::Loader || part == Part::Optimiser || part == Part::Parallel ||
      part == Part::TrainStep)
    return callApi(base, arguments, place);
  const Place definition = heap_[type].made;
  log_.entered.insert(definition);
  const bool computes = methodOf({type}, "forward") || methodOf({type}, "construct");
  Holding instance = made({.sort = Thing::Sort::Instance,
                           .made = place,
                           .name = base,
                           .classes = {type},
                           .isNetwork = part == Part::Network || (!base.empty() && computes)},
                          type);
  Thing& thing = heap_[*instance.things.begin()];
  thing.items.join(arguments.all());
  hasBuilt_ |= thing.isNetwork;
  if (watcher_ != nullptr)
    thing.fields.insert(heap_[type].fields.begin(), heap_[type].fields.end());
  if (methodOf({type}, "__init__")) {
    call(memberOf(instance, "__init__", place), arguments, place);
    if (watcher_ != nullptr) runCallbacks(instance, place);
    return instance;
  }
  // A dataclass or named tuple.
  std::size_t position = 0;
  for (const Place field : definition.child(Role::Body).children()) {
    if (!field.is(NodeKind::AnnAssign)) continue;
    const std::string name(field.child(Role::Target).text());
    store(instance, name, arguments.get(position++, name));
  }
  if (watcher_ != nullptr) runCallbacks(instance, place);
  return instance;
}

}  // namespace att::distributed
