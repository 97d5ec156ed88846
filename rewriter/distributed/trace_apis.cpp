#include <algorithm>

#include "rewriter/distributed/tracer.h"

namespace att::distributed {
namespace {

bool returnsItsObject(std::string_view method) {
  return isOneOf(method, {"to", "npu", "cuda", "cpu", "train", "eval", "half", "float", "double",
                          "bfloat16", "apply", "requires_grad_", "set_train", "to_float"});
}

bool listsParameters(std::string_view method) {
  return isOneOf(method, {"parameters", "named_parameters", "trainable_params", "get_parameters"});
}

bool isBuiltinTensor(Place call) {
  const Kind kind = call.model().valueOf(call.node).kind;
  const bool isTrained = call.argument("requires_grad") || call.argument("stop_gradient");
  return !isTrained && (kind == Kind::Tensor || kind == Kind::Array || kind == Kind::String);
}

}  // namespace

bool opensForWriting(Place call) {
  const bool isMethod = call.model().calleeName(call.node).starts_with("pathlib.") ||
                        call.model().calleeName(call.node).empty();
  const Value& mode = call.model().valueOf(call.argument("mode", isMethod ? 0 : 1).node);
  return mode.exactString().value_or("r").find_first_of("wax") != std::string_view::npos;
}

Holding Tracer::outsideResult(const std::string& name, const Holding& inputs, Place place) {
  using enum Trace::Of;
  const Part part = partOf(name);
  Holding result = computedFrom(inputs);
  const bool isData = hasAny(inputs.traces, {Batch, Output, Detached}) || part == Part::Host ||
                      isBuiltinTensor(place);
  if (isData && (part == Part::None || part == Part::Host)) return result;
  const bool isNetwork = part == Part::Network || part == Part::DataParallel ||
                         place.argument("requires_grad") || place.argument("stop_gradient");
  const ThingId id = heap_.make({.sort = Thing::Sort::Outside,
                                 .made = place,
                                 .name = name,
                                 .isNetwork = isNetwork,
                                 .isLoader = part == Part::Loader},
                                context_);
  heap_[id].items.join(inputs);
  hasBuilt_ |= isNetwork || part == Part::Loader;
  // An object of a known sort is itself, and not what it was made from.
  if (part != Part::None) result.traces.clear();
  result.traces.eraseIf([](Trace trace) { return trace.of == Batch; });
  result.things = {id};
  return result;
}

std::optional<Holding> Tracer::callIteration(Part part, const Arguments& arguments, Place place) {
  const Holding first = arguments.get(0, "iterable");
  switch (part) {
    case Part::Same:
      return Holding{first.things, first.traces};
    case Part::Next:
      return elementOf(first);
    case Part::Range:
      return Holding{.traces = {{Trace::Of::Counter, UINT32_MAX}}};
    case Part::Sequence: {
      Holding result = container(place, elementOf(Arguments{arguments.positional}.all()));
      for (const auto& [name, value] : arguments.keywords) store(result, "\"" + name + "\"", value);
      return result;
    }
    case Part::Enumerate: {
      Holding counted = pairs(place, {{}, elementOf(first)});
      heap_[*heap_[*counted.things.begin()].items.things.begin()].name = "counted";
      return counted;
    }
    case Part::Zip: {
      std::vector<Holding> elements;
      elements.reserve(arguments.positional.size());
      for (const Holding& argument : arguments.positional) elements.push_back(elementOf(argument));
      return pairs(place, elements);
    }
    default:
      return std::nullopt;
  }
}

void Tracer::noteEffect(Part part, const Arguments& arguments, Place place) {
  const FileAccess access{place, levels_, log_.writes.size(), !log_.backwards.empty()};
  if (part == Part::Open) part = opensForWriting(place) ? Part::Save : Part::Load;
  if (const Place download = place.argument("download"); download && !download.is(NodeKind::False))
    log_.writes.push_back(access);
  switch (part) {
    case Part::Save:
    case Part::Checkpointer:
      return log_.writes.push_back(access);
    case Part::Load:
      return log_.reads.push_back(access);
    case Part::Exit:
      return noteUpdate();
    case Part::Backward:
      return noteBackward(place, heap_.tracesIn(arguments.all()));
    case Part::Context:
      if (!hasBuilt_) log_.lastContextCall = place;
      return;
    case Part::Parallel:
      if (!log_.parallelCall) log_.parallelCall = place;
      return;
    case Part::Unsupported:
      log_.obstacles.emplace_back(
          place, say("training through `{}` is not converted", "暂不转换通过 `{}` 进行的训练",
                     place.child(Role::Callee).text()));
      return;
    default:
      return;
  }
}

Holding Tracer::callApi(const std::string& name, const Arguments& arguments, Place place) {
  const Part part = partOf(name);
  if (name == "builtins.super") {
    for (const Frame* frame = frame_; frame != nullptr; frame = frame->outer) {
      if (const Holding* found = lookup(frame->variables, "super()")) return *found;
    }
  }
  if (const std::optional<std::string> member = arguments.get(1).constant;
      name == "builtins.getattr")
    return member && member->size() > 1
               ? memberOf(arguments.get(0), member->substr(1, member->size() - 2), place)
               : Holding();
  if (std::optional<Holding> iterated = callIteration(part, arguments, place)) return *iterated;
  noteEffect(part, arguments, place);
  switch (part) {
    case Part::Plain:
      return {};
    case Part::Exists:
      return {.traces = {{Trace::Of::Files}}};
    case Part::RunsArgument:
      return call(arguments.get(0), {.unpacked = Holding()}, place);
    case Part::Random: {
      Holding drawn = computedFrom(arguments.all());
      if (std::ranges::count(levels_, Level::Sort::Loop, &Level::sort) > 0)
        drawn.traces.insert({Trace::Of::Random});
      return place.argument("requires_grad") ? outsideResult("", {}, place) : drawn;
    }
    case Part::Copy: {
      Holding copy{.traces = arguments.get(0).traces};
      for (const ThingId id : arguments.get(0).things) {
        const Thing& original = heap_[id];
        copy.join(original.isNetwork ? made({.sort = original.sort,
                                             .made = place,
                                             .name = original.name,
                                             .classes = original.classes,
                                             .isNetwork = true})
                                     : Holding{{id}});
      }
      return copy;
    }
    case Part::GradientFunction: {
      const Holding function = outsideResult(name, {}, place);
      store(function, "function", arguments.get(0, "fn"));
      return function;
    }
    default:
      return outsideResult(name, arguments.all(), place);
  }
}

std::optional<Holding> Tracer::callContainerMethod(const Holding& receiver,
                                                   const Arguments& arguments, Place place) {
  const bool isContainer = std::ranges::any_of(
      receiver.things, [&](ThingId id) { return heap_[id].sort == Thing::Sort::Container; });
  if (!isContainer) return std::nullopt;
  const std::string_view method = place.methodName();
  if (isOneOf(method, {"append", "add", "insert", "extend", "update"})) {
    store(receiver, std::nullopt, arguments.all());
    return Holding();
  }
  if (method == "items") return pairs(place, {{}, elementOf(receiver)});
  if (isOneOf(method, {"values", "copy"})) return container(place, elementOf(receiver));
  if (!isOneOf(method, {"get", "pop"})) return std::nullopt;
  const std::optional<std::string> key = arguments.get(0).constant;
  const Thing& only = heap_[*receiver.things.begin()];
  if (!key || receiver.things.size() > 1 || !only.made.is(NodeKind::Parameter))
    return elementOf(receiver);
  Holding found = only.items;  // Of `**kwargs`, whose keys are known.
  if (const Holding* field = lookup(only.fields, *key)) found.join(*field);
  found.join(arguments.get(1));
  found.constant.reset();
  return found;
}

Holding Tracer::callMethod(const Holding& receiver, const Arguments& arguments, Place place) {
  const std::string_view method = place.methodName();
  if (isOneOf(method, {"parameters", "zero_grad"}))
    log_.parameterOwners[place].insert(receiver.things.begin(), receiver.things.end());
  if (noteTraining(receiver, arguments, place)) return {.traces = {{Trace::Of::Decision}}};
  if (std::optional<Holding> result = callContainerMethod(receiver, arguments, place))
    return *result;
  noteEffect(partOf(fmt::format(".{}", method)), arguments, place);
  if (returnsItsObject(method)) return {receiver.things, receiver.traces};
  if (isOneOf(method, {"exists", "is_file", "is_dir"})) return {.traces = {{Trace::Of::Files}}};
  if (isOneOf(method, {"size", "dim", "numel", "state_dict", "get_dataset_size"})) return {};
  if (isOneOf(method, {"detach", "item", "numpy", "asnumpy", "tolist"}))
    return {.traces = withoutGradients(heap_.tracesIn(receiver))};
  Holding result;
  for (const ThingId id : receiver.things) {
    if (listsParameters(method)) {
      heap_[id].isNetwork = true;
      result.traces.insert({Trace::Of::Parameters, id});
    }
    // A MindSpore pipeline counts as the one loader that it starts from.
    if (heap_[id].isLoader) result.things.insert(id);
    if (heap_[id].isLoader && method == "split") {
      log_.obstacles.emplace_back(
          place, say("a dataset that is split cannot be sharded afterwards; make one for each part",
                     "先划分再分片的数据集无法转换；请为每一部分单独创建数据集"));
    }
  }
  if (!result.things.empty() || !result.traces.empty()) return result;
  Holding inputs = arguments.all();
  inputs.join(receiver);
  return outsideResult("", inputs, place);
}

bool Tracer::noteTraining(const Holding& receiver, const Arguments& arguments, Place place) {
  const std::string_view method = place.methodName();
  if (method == "backward") {
    noteBackward(place, heap_.tracesIn(receiver));
    return true;
  }
  const bool isTrainer = std::ranges::any_of(
      receiver.things, [&](ThingId id) { return partOf(heap_[id].name) == Part::Trainer; });
  if (isTrainer &&
      isOneOf(method, {"fit", "train", "train_batch", "evaluate", "eval", "predict"})) {
    log_.trainerCalls[place].merge(idsOf(heap_.tracesIn(arguments.all()), Trace::Of::Batch));
    const bool isPaddle = isWithin(heap_[*receiver.things.begin()].name, "paddle");
    const Holding data = method == "train_batch" ? arguments.all()
                         : isPaddle              ? arguments.get(0, "train_data")
                                                 : arguments.get(1, "train_dataset");
    if (method == "fit" || method.starts_with("train"))
      noteBackward(place, heap_.tracesIn(data), true);
    return true;
  }
  if (isOneOf(method, {"load_state_dict", "set_state_dict"})) noteUpdate();
  if (!isOneOf(method, {"step", "minimize", "set_lr"})) return false;
  noteUpdate();
  const auto optimisersIn = [&](Things things) {
    std::erase_if(things, [&](ThingId id) { return heap_.optimisedBy(id).empty(); });
    return things;
  };
  // A gradient scaler takes the optimiser as its argument.
  const Things given = optimisersIn(arguments.get(0, "optimizer").things);
  const Things optimisers = given.empty() ? optimisersIn(receiver.things) : given;
  if (optimisers.empty() || method == "set_lr") {
    if (const Place input = place.argument("metrics", 0))
      log_.rateInputs[input].merge(heap_.tracesIn(arguments.all()));
    return true;
  }
  Update& update = log_.updates[place];
  update.call = place;
  update.optimiser =
      given.empty() ? place.child(Role::Callee).child(Role::Value) : place.argument("optimizer", 0);
  update.optimisers.insert(optimisers.begin(), optimisers.end());
  for (const ThingId id : arguments.all().things) {
    if (heap_[id].sort != Thing::Sort::Function) continue;
    call({{id}}, {}, place);
    log_.obstacles.emplace_back(place,
                                say("an optimiser that calls a closure searches by a loss that "
                                    "each rank has only a part of",
                                    "该优化器通过闭包依据损失值搜索，而每个进程只有损失的一部分"));
  }
  return true;
}

void Tracer::noteBackward(Place call, const Traces& loss, bool isByFramework) {
  BackwardPass& pass =
      log_.backwards.try_emplace({call, context_}, BackwardPass{call, {}, levels_, isByFramework})
          .first->second;
  pass.loss.merge(loss);
  std::map<ThingId, std::uint32_t> newest;
  for (const std::uint32_t forward : idsOf(loss, Trace::Of::Output)) {
    for (const ThingId network : log_.forwards[forward].networks)
      newest[network] = std::max(newest[network], lastForward_[forward]);
  }
  for (const auto& [network, time] : newest) {
    pass.reusesForward |= time < lastBackward_[network];
    lastBackward_[network] = ++clock_;
  }
  for (const Level& level : levels_) {
    if (level.sort == Level::Sort::Loop) log_.loops[level.loop].trains = true;
  }
  noteUpdate();
}

void Tracer::noteUpdate() {
  for (const Level& level : levels_) log_.trainsWithin.insert(level.place);
  log_.trainsWithin.insert(active_.begin(), active_.end());
}

}  // namespace att::distributed
